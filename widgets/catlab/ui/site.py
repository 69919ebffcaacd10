"""The site around a stage: what its pages' templates are filled with, whoever serves them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any
from weakref import WeakKeyDictionary

from markupsafe import Markup

from ..engine.checks import InputError
from .lesson_text import LessonText, load_text
from .markup import TEMPLATES, controls_html
from .options import Options
from .poster import poster
from .scene import Page, Scene
from .settings import Settings
from .visit import Visit

_posters: WeakKeyDictionary[Scene, list[Markup]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Layout:
    """A site's pages, and where things are.

    Attributes:
        link: the address of a page, or of "home", from the page being written.
        static: likewise, of a file in assets/static.
    """

    pages: Mapping[str, Page]
    options: Options
    link: Callable[[str], str]
    static: Callable[[str], str]

    def home(self) -> dict[str, Any]:
        cards = [(page, self._text(name, page.settings)[0]) for name, page in self.pages.items()]
        return self._frame("home", Settings) | {"cards": cards}

    def page(self, visit: Visit, state: str) -> dict[str, Any]:
        from .charts import blank_chart  # which loads Bokeh

        scene = visit.scene
        if scene not in _posters:
            _posters[scene] = [poster(picture) for picture in scene.pictures]
        return self._frame(visit.page.name, visit.page.settings) | {
            "controls": controls_html(type(visit.settings)),
            "chart": blank_chart(),
            "settings": visit.settings,
            "scene": scene,
            "posters": _posters[scene],
            "state": Markup(state.replace("<", r"\u003c")),
        }

    def _frame(self, name: str, settings: type[Settings]) -> dict[str, Any]:
        text, mistake = self._text(name, settings)
        return {"name": name, "site": self, "text": text, "mistake": mistake, "article": _article(text)}

    def _text(self, name: str, settings: type[Settings]) -> tuple[LessonText, str]:
        """A mistake in an instructor's copy must not take the page down in class."""
        settings = self.options.settings(settings)
        try:
            return load_text(name, settings, self.options.lessons), ""
        except InputError as error:
            return load_text(name, settings), f"{error} The original text is shown instead."


@lru_cache(maxsize=32)
def _article(text: LessonText) -> Markup:
    return Markup(TEMPLATES.get_template("article.html").render(text=text))

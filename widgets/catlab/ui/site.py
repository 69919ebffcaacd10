"""The site around a stage: what its pages' templates are filled with, whoever serves them."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from markupsafe import Markup

from ..engine.checks import InputError
from .lesson_text import LessonText, load_text
from .markup import TEMPLATES, controls_html
from .options import Options
from .plan import load_plan
from .poster import poster
from .scene import Page, Scene
from .settings import Settings
from .visit import Visit

T = TypeVar("T")

_posters: WeakKeyDictionary[Scene, list[Markup]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Layout:
    """A site's pages, and where things are.

    Attributes:
        link: the address of a page, or of "home", from the page being written.
        static: likewise, of a file in assets/static.
        left_out: pages that this host cannot run.
    """

    pages: Mapping[str, Page]
    options: Options
    link: Callable[[str], str]
    static: Callable[[str], str]
    left_out: Collection[str] = ()

    @property
    def menu(self) -> list[Page]:
        return [page for name, page in self.pages.items() if name not in self.left_out]

    def home(self) -> dict[str, Any]:
        cards = [(page, self._text(page.name, page.settings)[0]) for page in self.menu]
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
            "state": Markup(state),
        }

    def _frame(self, name: str, settings: type[Settings]) -> dict[str, Any]:
        text, mistake = self._text(name, settings)
        plan, plan_mistake = self._own_or_original(
            partial(load_plan, _settings_by_page(self.pages, self.options))
        )
        steps = [step for step in plan.steps if step.page not in self.left_out]
        return {"name": name, "site": self, "text": text, "mistake": mistake or plan_mistake} | {
            "article": _article(text),
            "plan": replace(plan, steps=steps),
        }

    def _text(self, name: str, settings: type[Settings]) -> tuple[LessonText, str]:
        return self._own_or_original(partial(load_text, name, self.options.settings(settings)))

    def _own_or_original(self, load: Callable[[Path | None], T]) -> tuple[T, str]:
        """A mistake in an instructor's copy must not take the page down in class."""
        try:
            return load(self.options.lessons), ""
        except InputError as error:
            return load(None), f"{error} The original text is shown instead."


def check_texts(pages: Mapping[str, Page], options: Options) -> None:
    """Refuse the first mistake in an instructor's copies."""
    settings = _settings_by_page(pages, options)
    load_text("home", Settings, options.lessons)
    for name, kind in settings.items():
        load_text(name, kind, options.lessons)
    load_plan(settings, options.lessons)


def _settings_by_page(pages: Mapping[str, Page], options: Options) -> dict[str, type[Settings]]:
    return {name: options.settings(page.settings) for name, page in pages.items()}


@lru_cache(maxsize=32)
def _article(text: LessonText) -> Markup:
    return Markup(TEMPLATES.get_template("article.html").render(text=text))

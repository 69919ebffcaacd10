"""Put a page into the Panel session that asked for it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

import bokeh
import panel as pn
from bokeh.events import ConnectionLost, DocumentReady
from bokeh.models import CustomJS
from bokeh.settings import settings as bokeh_settings
from markupsafe import Markup
from threadpoolctl import threadpool_limits

from ..engine.checks import InputError
from .charts import Chart
from .lesson_text import LessonText, load_text
from .markup import TEMPLATES
from .options import Options
from .scene import Page
from .screen import Screen
from .settings import Settings

threadpool_limits(1)  # the matrices are small, and visitors are many
bokeh_settings.perform_document_validation.set_value(False)  # it is a tenth of a visit's cost
pn.config.browser_info = False  # with that, no page needs Panel's own JavaScript, only Bokeh's core


def serve_page(page: Page, menu: Mapping[str, str]) -> None:
    document: Any = pn.state.curdoc
    text, mistake = _text(page.name, page.settings)
    arguments = pn.state.session_args.items()
    query = urlencode({name: values[-1] for name, values in arguments})
    is_live = document.session_context.server_context is not None  # not so under --warm
    screen = Screen(page, text, query, document if is_live else None)
    document.on_session_destroyed(screen.close)
    document.js_on_event(DocumentReady, CustomJS(code="catlab.connect()"))
    document.js_on_event(ConnectionLost, CustomJS(code="catlab.lose()"))
    _serve(
        "page.html",
        screen.charts,
        name=page.name,
        menu=menu,
        text=text,
        mistake=mistake,
        controls=_controls(type(screen.visit.settings)),
        article=_article(text),
        state=screen.channel.state,
        bokeh_version=bokeh.__version__,
    )


def serve_home(pages: Mapping[str, Page], menu: Mapping[str, str]) -> None:
    text, mistake = _text("home", Settings)
    cards = {name: _text(name, page.settings)[0] for name, page in pages.items()}
    _serve(
        "home.html",
        [],
        name="home",
        menu=menu,
        text=text,
        mistake=mistake,
        article=_article(text),
        cards=cards,
    )


def _serve(template: str, charts: Sequence[Chart], **variables: Any) -> None:
    """This is what `pn.Template` does, less the panes and style sheets that add 40% to a visit's cost."""
    document: Any = pn.state.curdoc
    document.title = f"{variables['text'].title} · catlab"
    document.template = TEMPLATES.get_template(template)
    # Links are relative, so that any prefix or proxy will do. Only a slash after the page's name shifts them.
    path = getattr(document.session_context.request, "path", "")
    document.template_variables.update(variables, root="../" * path.endswith(f"/{variables['name']}/"))
    with document.models.freeze():
        for chart in charts:
            document.add_root(chart.plot)


def _text(name: str, settings: type[Settings]) -> tuple[LessonText, str]:
    """A mistake in an instructor's copy must not take the page down in class."""
    settings = Options.from_environment().settings(settings)
    try:
        return load_text(name, settings), ""
    except InputError as error:
        return load_text(name, settings, own=False), f"{error} The original text is shown instead."


@lru_cache(maxsize=8)
def _controls(settings: type[Settings]) -> dict[int, Markup]:
    """The controls' HTML, by place."""
    macros: Any = TEMPLATES.get_template("controls.html").module
    html: dict[int, Markup] = {}
    for name, control in settings.controls().items():
        html[control.precedence] = html.get(control.precedence, Markup()) + macros.control(name, control)
    return html


@lru_cache(maxsize=32)
def _article(text: LessonText) -> Markup:
    return Markup(TEMPLATES.get_template("article.html").render(text=text))

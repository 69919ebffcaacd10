"""The stage in Panel. All that rests on undocumented parts of Panel or Bokeh stands here."""

import zlib
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar
from urllib.parse import urlencode

import bokeh
import panel as pn
import param
from bokeh.core.properties import String
from bokeh.embed.bundle import extension_dirs
from bokeh.events import DocumentReady
from bokeh.model import DataModel
from bokeh.models import CustomJS
from panel.custom import JSComponent

from ..folders import ASSETS
from .charts import blank_chart
from .markup import TEMPLATES, controls_html, macros, script, styles
from .options import Options
from .presence import Presence

if TYPE_CHECKING:
    from .app import App

OPTIONS = "catlab options"
BOKEH_URL = f"static/js/bokeh.min.js?v={bokeh.__version__}"


class Component(JSComponent):
    """A page in a notebook or in anyone's layout. It is one model, whatever is on its stage."""

    request: Any = param.String()
    state: Any = param.String()
    markup: Any = param.String()

    _esm = str(script("hosts/component"))
    _stylesheets: ClassVar[list[str]] = [str(styles("looks", "controls", "plots", "stage", "live"))]
    _priority_changes: ClassVar[list[str]] = ["request"]  # any other waits 50 ms for more to come

    def __init__(self, app: "App") -> None:
        stage = macros("stage").stage(controls_html(type(app.visit.settings)), blank_chart())
        super().__init__(state=app.param.state, markup=str(stage), sizing_mode="stretch_width")
        self.param.watch(lambda event: setattr(app, "request", event.new), "request")
        if app.is_served:
            attend(app, brings_files=False)


class Channel(DataModel):
    """The same two parameters with no view, for the site, where the stage is in the HTML from the start.

    A page then needs only Bokeh's core. Panel's scripts would add 300 kB to its first load.
    """

    request = String()
    state = String()


def serve_template(template: str, variables: dict[str, Any]) -> None:
    """What `pn.Template` does, less the panes, styles and scripts that a stage has no use for."""
    extension_dirs["catlab"] = ASSETS / "static"  # Bokeh serves these, however the server was started
    document: Any = pn.state.curdoc
    document.template = TEMPLATES.get_template(template)
    document.template_variables.update(variables)


def serve_channel(app: "App") -> None:
    document: Any = pn.state.curdoc
    channel: Any = Channel(state=app.state)

    def catch_up() -> None:
        channel.state = app.state

    def answer(attr: str, old: str, new: str) -> None:
        app.request = new
        catch_up()

    def begin() -> None:
        # Only now, as a job's thread must leave the document alone while it is being built.
        app.after_later = lambda: document.add_next_tick_callback(catch_up)
        catch_up()

    channel.on_change("request", answer)
    document.add_root(channel)
    document.js_on_event(DocumentReady, CustomJS(code="catlab.connect()"))
    if app.is_served:
        document.add_next_tick_callback(begin)
        attend(app, brings_files=True)


def attend(app: "App", brings_files: bool) -> None:
    """Free what the app is using when its browser goes, which Bokeh reports only when the session expires."""
    document: Any = pn.state.curdoc
    context = document.session_context

    def is_connected() -> bool:
        return bool(context.session and context.session.connection_count)

    def end(_: object) -> None:
        presence.end()
        app.close()

    presence = Presence(app.visit, is_connected, app.later, brings_files)
    document.on_session_destroyed(end)


def is_in_session() -> bool:
    """Is this a visitor's session? A notebook is not, and nor is the run that `--warm` makes."""
    document: Any = pn.state.curdoc
    return bool(document and document.session_context and document.session_context.server_context)


def offer_options(options: Options) -> None:
    """Hand a value to the scripts that `panel serve` runs in this process."""
    pn.state.cache[OPTIONS] = options


def offered_options() -> Options:
    return pn.state.cache.get(OPTIONS) or Options.from_environment()


def session_query() -> str:
    return urlencode({name: values[-1] for name, values in pn.state.session_args.items()})


def session_path() -> str:
    document: Any = pn.state.curdoc
    return getattr(document.session_context and document.session_context.request, "path", "")


@cache
def static_url(name: str) -> str:
    """With a version, which lets browsers keep the file for good."""
    return f"static/extensions/catlab/{name}?v={zlib.crc32((ASSETS / 'static' / name).read_bytes()):x}"

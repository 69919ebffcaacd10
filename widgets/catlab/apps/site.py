"""catlab's own site, under `panel serve`."""

from typing import Any

from ..ui.app import App
from ..ui.options import Options
from ..ui.site import Layout, check_texts
from ..ui.visit import Visit
from .pages import PAGES


class Site:
    """A page with the masthead and its text around it, and its settings in the address.

    Args:
        app: the page's class, such as `Stopping`. Without one, this is the home page.
        options: by default, those given to `catlab serve`, or else those in the CATLAB_ variables.
        settings: what the page opens on, when the address has no settings.
    """

    def __init__(self, app: type[App] | None = None, options: Options | None = None, **settings: Any) -> None:
        self.app, self.options, self.settings = app, options, settings

    def servable(self) -> None:
        from ..ui import panel_host as host

        options = self.options or host.offered_options()
        # Links are relative, so any prefix or proxy will do. Only a slash after the page's name shifts them.
        root = "../" * host.session_path().endswith(f"/{self.app.page.name if self.app else 'home'}/")
        layout = Layout(PAGES, options, lambda page: root + page, lambda it: root + host.static_url(it))
        if self.app is None:
            host.serve_template("home.html", layout.home())
            return
        query = host.session_query()
        app = self.app(query, options, **({} if query else self.settings))
        host.serve_template(
            "served.html", layout.page(app.visit, app.state) | {"bokeh": root + host.BOKEH_URL}
        )
        host.serve_channel(app)


def prepare_pages(options: Options) -> list[str]:
    """Check the texts, do the slow things that a class meets first, and return any warnings."""
    check_texts(PAGES, options)
    Visit(PAGES["stopping"], "rule=se", options)
    return list(options.offered.warnings)

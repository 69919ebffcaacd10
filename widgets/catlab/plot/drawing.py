"""From a picture to a Bokeh figure, and from figures to the screen."""

from typing import Any

import bokeh.io
from bokeh.layouts import column

from ..ui.charts import figure

__all__ = ["figure", "show"]


def show(*figures: Any) -> None:
    """One under another: in the notebook after `bokeh.io.output_notebook()`, and otherwise in a browser."""
    bokeh.io.show(column(*figures))

"""Pictures in Bokeh: the one chart that the stage fills with any picture, and whole figures for notebooks."""

import json
from functools import cache
from typing import Any

import numpy as np
from bokeh import models, plotting
from bokeh.embed import json_item

from .pictures import Picture
from .shapes import Shape, outline
from .words import to_text

# Their stubs refuse much that Bokeh documents.
bk: Any = models
bk_plotting: Any = plotting

FONT = "Source Sans, system-ui, sans-serif"
INK, FAINT = "#4a525c", "#e8e6e1"
TEXT: dict[str, Any] = {"font": FONT, "font_size": "15px", "font_style": "normal", "color": INK}
FILL = {"fill_color": "color", "fill_alpha": "alpha"}
TICK_TEXT = "return texts[places.indexOf(tick)] ?? ''"

# Colours, dashes and markers are columns, so that four layers can draw anything.
COLUMNS = {
    "areas": ("xs", "ys", "color", "alpha"),
    "lines": ("xs", "ys", "color", "dash", "width"),
    "dots": ("x", "y", "color", "size", "marker", "alpha"),
    "texts": ("x", "y", "text", "color", "anchor"),
}


def _glyph(layer: str) -> Any:
    if layer == "areas":
        return bk.Patches(**FILL, line_color=None)
    if layer == "lines":
        dash = {"field": "dash"}
        return bk.MultiLine(line_color="color", line_dash=dash, line_width="width", line_join="round")
    if layer == "dots":
        return bk.Scatter(**FILL, size="size", marker="marker", line_color="color", line_width=1.4)
    looks = {"text_font": {"value": FONT}, "text_font_size": "15px", "anchor": {"field": "anchor"}}
    return bk.Text(text_color="color", padding=(9, 4), **looks)


def _add_axes(plot: Any) -> None:
    fonts = {f"{part}_label_text_{name}": value for part in ("major", "axis") for name, value in TEXT.items()}
    for side, ink in (("below", INK), ("left", None)):
        axis = bk.LinearAxis(ticker=bk.FixedTicker(), major_label_policy=bk.NoOverlap(), **fonts)
        axis.formatter = bk.CustomJSTickFormatter(code=TICK_TEXT, args={"places": [], "texts": []})
        axis.update(major_tick_in=0, major_tick_out=4, axis_label_standoff=4)
        axis.update(axis_line_color=ink, major_tick_line_color=ink)
        plot.add_layout(axis, side)
    axis.update(major_label_policy=bk.AllLabels(), major_label_text_line_height=0.8)  # no row goes unnamed
    plot.add_layout(bk.Grid(dimension=1, axis=axis, grid_line_color=FAINT))
    plot.update(outline_line_color=None, min_border_left=48, min_border_right=12, min_border_top=12)


@cache
def blank_chart() -> str:
    """As JSON for `Bokeh.embed.embed_item`."""
    plot = bk.Plot(x_range=bk.Range1d(), y_range=bk.Range1d(), title=None, toolbar_location=None)
    plot.update(sizing_mode="stretch_both", background_fill_color=None, border_fill_color=None)
    _add_axes(plot)
    for layer, names in COLUMNS.items():
        plot.add_glyph(bk.ColumnDataSource({name: [] for name in names}), _glyph(layer), name=layer)
    return json.dumps(json_item(plot))


def figure(picture: Picture, width: int = 720, height: int = 400) -> Any:
    """A whole Bokeh figure, with its title and legend."""
    drawn = outline(picture)
    plot = bk_plotting.figure(
        title=to_text(picture.title),
        x_range=(picture.x.low, picture.x.high),
        y_range=(picture.y.low, picture.y.high),
        x_axis_type=None,
        y_axis_type=None,
        width=width,
        height=height,
        tools="save",
    )
    plot.title.update(text_font=FONT, text_font_size="17px")
    _add_axes(plot)
    for axis, name in ((plot.below[0], "x"), (plot.left[0], "y")):
        ticks = dict(drawn[name]["ticks"])
        axis.ticker.ticks, axis.axis_label = list(ticks), drawn[name]["label"]
        axis.formatter.args = {"places": list(ticks), "texts": list(ticks.values())}
    items = []
    for shape, mark in zip(drawn["shapes"], picture.marks, strict=True):
        renderer = plot.add_glyph(bk.ColumnDataSource(_columns(shape)), _glyph(shape["layer"]))
        if (label := getattr(mark, "label", "")) and shape["x"]:
            items.append(bk.LegendItem(label={"value": to_text(label)}, renderers=[renderer]))
    if items:
        legend = bk.Legend(items=items, border_line_color=None, label_text_font=FONT, location="top_left")
        plot.add_layout(legend, "right")
    return plot


def _columns(shape: Shape) -> dict[str, Any]:
    x, y = np.array(shape["x"], float), np.array(shape["y"], float)
    names = COLUMNS[shape["layer"]]
    if "xs" in names:
        return {"xs": [x], "ys": [y]} | {name: [shape[name]] for name in names[2:]}
    return {"x": x, "y": y} | {name: np.broadcast_to(shape[name], len(x)).tolist() for name in names[2:]}

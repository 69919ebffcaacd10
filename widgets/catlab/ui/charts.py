"""Pictures drawn with Bokeh.

A visit costs by its number of Bokeh models, so a page has just two charts, built once. Each has four
layers whose colours, dashes and markers are data; any picture is only new columns for them.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from bokeh import models as bk
from bokeh.models.renderers.glyph_renderer import GlyphRenderer

from .pictures import Area, Axis, Dots, Line, Picture, Rule, Text

FONT, SIZE = (
    "Source Sans, system-ui, sans-serif",
    "0.95rem",
)  # so that plots grow with the page in presenter mode
INK, FAINT = "#4a525c", "#e8e6e1"
DASHES = {"solid": [], "dashed": [9, 5], "dotted": [2, 4]}
COLUMNS = {
    "areas": ("xs", "ys", "color", "alpha"),
    "lines": ("xs", "ys", "color", "dash", "width"),
    "dots": ("x", "y", "color", "size", "marker", "alpha"),
    "texts": ("x", "y", "text", "color", "anchor"),
}

Layers = dict[str, dict[str, list[Any]]]


class Chart:
    def __init__(self, name: str, shared: dict[str, Any]) -> None:
        self.shown = layers(None)
        self.sources = {
            layer: bk.ColumnDataSource(data=columns, name=f"{name} {layer}", **shared["source"])
            for layer, columns in self.shown.items()
        }
        self.x_axis, self.y_axis = (bk.LinearAxis(**shared["axis"]) for _ in "xy")
        self.y_axis.update(ticker=shared["few ticks"], axis_line_color=None, major_tick_line_color=None)
        self.ranges = bk.Range1d(), bk.Range1d()
        self.plot = bk.Plot(
            renderers=[
                GlyphRenderer(data_source=source, glyph=shared[layer], view=bk.CDSView(filter=shared["all"]))
                for layer, source in self.sources.items()
            ],
            x_range=self.ranges[0],
            y_range=self.ranges[1],
            below=[self.x_axis],
            left=[self.y_axis],
            center=[bk.Grid(dimension=1, axis=self.y_axis, grid_line_color=FAINT)],
            **shared["plot"],
        )

    def show(self, picture: Picture) -> None:
        """Send only the columns that changed."""
        for span, axis in zip(self.ranges, (picture.x, picture.y), strict=True):
            if (span.start, span.end) != (axis.low, axis.high):
                span.update(start=axis.low, end=axis.high)
        ink = INK if picture.x.ticks else None
        wanted = {f"{part}_color": ink for part in ("axis_line", "major_tick_line", "major_label_text")}
        wanted["axis_label"] = picture.x.label
        self.x_axis.update(
            **{name: value for name, value in wanted.items() if getattr(self.x_axis, name) != value}
        )
        new = layers(picture)
        for layer, columns in new.items():
            if changed := {
                name: values for name, values in columns.items() if values != self.shown[layer][name]
            }:
                self.sources[layer].data.update(changed)
        self.shown = new


def make_charts(count: int) -> list[Chart]:
    """They share every model that holds no state of its own."""
    font: dict[str, Any] = {
        "text_font": FONT,
        "text_font_size": SIZE,
        "text_font_style": "normal",
        "text_color": INK,
    }
    label: dict[str, Any] = font | {"text_color": "color", "text_font": {"value": FONT}, "padding": (9, 4)}
    shared = {
        "areas": bk.Patches(xs="xs", ys="ys", fill_color="color", fill_alpha="alpha", line_color=None),
        "lines": bk.MultiLine(
            xs="xs",
            ys="ys",
            line_color="color",
            line_dash={"field": "dash"},
            line_width="width",
            line_join="round",
        ),
        "dots": bk.Scatter(
            size="size",
            marker="marker",
            fill_color="color",
            fill_alpha="alpha",
            line_color="color",
            line_width=1.4,
        ),
        "texts": bk.Text(
            **label,
            anchor={"field": "anchor"},
        ),
        "all": bk.AllIndices(),
        "few ticks": bk.BasicTicker(desired_num_ticks=4, num_minor_ticks=0),
        "source": {"selected": bk.Selection(), "selection_policy": bk.UnionRenderers()},
        "axis": {
            "ticker": bk.BasicTicker(desired_num_ticks=6, num_minor_ticks=0),
            "formatter": bk.BasicTickFormatter(),
            "major_label_policy": bk.NoOverlap(),
            "major_tick_in": 0,
            "major_tick_out": 4,
            "axis_label_standoff": 2,
            **{f"{part}_label_{name}": value for part in ("major", "axis") for name, value in font.items()},
        },
        "plot": {
            "x_scale": bk.LinearScale(),
            "y_scale": bk.LinearScale(),
            "sizing_mode": "stretch_both",
            "title": None,
            "toolbar_location": None,
            "outline_line_color": None,
            "background_fill_color": None,
            "border_fill_color": None,
            "min_border_left": 44,
            "min_border_right": 12,
            "min_border_top": 8,
        },
    }
    return [Chart(f"chart{place}", shared) for place in range(count)]


def layers(picture: Picture | None) -> Layers:
    columns: Layers = {layer: {name: [] for name in names} for layer, names in COLUMNS.items()}
    for layer, *values in _rows(picture) if picture else ():
        for column, more in zip(columns[layer].values(), values, strict=True):
            column += more
    return columns


def _rows(picture: Picture) -> Iterator[tuple[Any, ...]]:
    """For each mark, its layer and what it adds to each of that layer's columns."""
    for mark in picture.marks:
        match mark:
            case Area():
                x, low, high = np.broadcast_arrays(mark.x, mark.low, mark.high)
                ends = [-1, 0] if np.ndim(mark.low) == 0 and len(x) else slice(None, None, -1)
                outline = _list(np.append(x, x[ends])), _list(np.append(high, low[ends]))
                yield "areas", [outline[0]], [outline[1]], [mark.color], [mark.alpha]
            case Line():
                yield (
                    "lines",
                    [_list(mark.x)],
                    [_list(mark.y)],
                    [mark.color],
                    [DASHES[mark.dash]],
                    [mark.width],
                )
            case Rule():
                xs, ys = _across(mark.x, picture.x), _across(mark.y, picture.y)
                yield "lines", [xs], [ys], [mark.color], [DASHES[mark.dash]], [mark.width]
            case Dots():
                x, y, size = np.broadcast_arrays(np.atleast_1d(mark.x), mark.y, mark.size)
                color, marker, alpha = ([value] * len(x) for value in (mark.color, mark.marker, mark.alpha))
                yield "dots", _list(x), _list(y), color, _list(size), marker, alpha
            case Text():
                yield "texts", _list([mark.x]), _list([mark.y]), [mark.text], [mark.color], [mark.anchor]


def _across(value: float | None, axis: Axis) -> list[float]:
    return _list([axis.low, axis.high] if value is None else [value, value])


def _list(values: Any) -> list[float]:
    """Short lists travel in one message; arrays would each take two more."""
    return np.asarray(values, float).round(4).tolist()

"""Pictures drawn with Bokeh.

A visit costs by its number of Bokeh models, so a page has just two charts, built once. Each has up to four
layers, added when first needed, whose colours, dashes and markers are data: a picture is only new columns.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from bokeh import models as bk
from bokeh.models.renderers.glyph_renderer import GlyphRenderer

from .pictures import Area, Axis, Dots, Line, Picture, Rule, Text

FONT = "Source Sans, system-ui, sans-serif"
SIZE = "0.95rem"  # so that text grows with the page in presenter mode
INK, FAINT = "#4a525c", "#e8e6e1"
DASHES = {"solid": [], "dashed": [9, 5], "dotted": [2, 4]}
COLUMNS = {
    "areas": ("xs", "ys", "color", "alpha"),
    "lines": ("xs", "ys", "color", "dash", "width"),
    "dots": ("x", "y", "color", "size", "marker", "alpha"),
    "texts": ("x", "y", "text", "color", "anchor"),
}

FONT_STYLE: dict[str, Any] = {
    "text_font": FONT,
    "text_font_size": SIZE,
    "text_font_style": "normal",
    "text_color": INK,
}
FILL = {"fill_color": "color", "fill_alpha": "alpha"}
GLYPHS: dict[str, tuple[Any, dict[str, Any]]] = {
    "areas": (bk.Patches, {**FILL, "line_color": None}),
    "lines": (
        bk.MultiLine,
        {"line_color": "color", "line_dash": {"field": "dash"}, "line_width": "width", "line_join": "round"},
    ),
    "dots": (
        bk.Scatter,
        {**FILL, "size": "size", "marker": "marker", "line_color": "color", "line_width": 1.4},
    ),
    "texts": (
        bk.Text,
        {
            **FONT_STYLE,
            "text_color": "color",
            "text_font": {"value": FONT},
            "anchor": {"field": "anchor"},
            "padding": (9, 4),
        },
    ),
}

Layers = dict[str, dict[str, list[Any]]]


class Kit:
    """The models that hold no state, which one visit's charts can therefore share."""

    def __init__(self) -> None:
        self.glyphs: dict[str, Any] = {}
        self.everything = bk.AllIndices()
        self.unselected: dict[str, Any] = {
            "selected": bk.Selection(),
            "selection_policy": bk.UnionRenderers(),
        }
        self.scales: dict[str, Any] = {"x_scale": bk.LinearScale(), "y_scale": bk.LinearScale()}
        self.tickers = [bk.BasicTicker(desired_num_ticks=count, num_minor_ticks=0) for count in (6, 4)]
        self.axis: dict[str, Any] = {
            "formatter": bk.BasicTickFormatter(),
            "major_label_policy": bk.NoOverlap(),
            "major_tick_in": 0,
            "major_tick_out": 4,
            "major_tick_line_color": None,
            "axis_line_color": None,
            "axis_label_standoff": 4,
            **{
                f"{part}_label_{name}": value
                for part in ("major", "axis")
                for name, value in FONT_STYLE.items()
            },
        }

    def renderer(self, layer: str, name: str, columns: dict[str, Any]) -> Any:
        if layer not in self.glyphs:
            kind, style = GLYPHS[layer]
            self.glyphs[layer] = kind(**style)
        source = bk.ColumnDataSource(data=columns, name=name, **self.unselected)
        return GlyphRenderer(
            data_source=source, glyph=self.glyphs[layer], view=bk.CDSView(filter=self.everything)
        )


class Chart:
    def __init__(self, name: str, kit: Kit) -> None:
        self.kit, self.shown = kit, layers(None)
        self.renderers: dict[str, Any] = {}
        self.ranges = bk.Range1d(), bk.Range1d()
        self.x_axis, y_axis = (bk.LinearAxis(ticker=ticker, **kit.axis) for ticker in kit.tickers)
        self.plot: Any = bk.Plot(
            name=name,
            x_range=self.ranges[0],
            y_range=self.ranges[1],
            below=[self.x_axis],
            left=[y_axis],
            center=[bk.Grid(dimension=1, axis=y_axis, grid_line_color=FAINT)],
            sizing_mode="stretch_both",
            title=None,
            toolbar_location=None,
            outline_line_color=None,
            background_fill_color=None,
            border_fill_color=None,
            min_border_left=48,
            min_border_right=12,
            min_border_top=8,
            **kit.scales,
        )

    def show(self, picture: Picture) -> None:
        """Send only what changed."""
        for span, axis in zip(self.ranges, (picture.x, picture.y), strict=True):
            _update(span, start=axis.low, end=axis.high)
        ink = INK if picture.x.ticks else None
        colors = {f"{part}_color": ink for part in ("axis_line", "major_tick_line", "major_label_text")}
        _update(self.x_axis, axis_label=picture.x.label, **colors)

        new = layers(picture)
        for layer, columns in new.items():
            changed = {name: values for name, values in columns.items() if values != self.shown[layer][name]}
            if changed and layer in self.renderers:
                self.renderers[layer].data_source.data.update(changed)
            elif changed:
                self.renderers[layer] = self.kit.renderer(layer, f"{self.plot.name} {layer}", columns)
        _update(self.plot, renderers=[self.renderers[layer] for layer in COLUMNS if layer in self.renderers])
        self.shown = new


def make_charts(count: int) -> list[Chart]:
    kit = Kit()
    return [Chart(f"chart{place}", kit) for place in range(count)]


def _update(model: Any, **values: Any) -> None:
    """Bokeh validates a value before it sees that nothing changed."""
    model.update(**{name: value for name, value in values.items() if getattr(model, name) != value})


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

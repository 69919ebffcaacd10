"""A picture as SVG, which needs no script: for the moments before Bokeh has loaded, a tip or a hand-in."""

from collections.abc import Iterator

from markupsafe import Markup

from .markup import macros
from .pictures import Picture
from .shapes import Shape, outline

SIDE = 1000  # of the square that the data are drawn in, which is then stretched to fit


def poster(picture: Picture) -> Markup:
    drawn = outline(picture)

    def across(x: float) -> int:
        return round(SIDE * (x - picture.x.low) / (picture.x.high - picture.x.low))

    def down(y: float) -> int:
        return round(SIDE * (picture.y.high - y) / (picture.y.high - picture.y.low))

    def points(shape: Shape) -> list[tuple[int, int] | None]:
        pairs = zip(shape["x"], shape["y"], strict=True)
        return [None if x is None or y is None else (across(x), down(y)) for x, y in pairs]

    shapes = [shape | {"points": points(shape)} for shape in drawn["shapes"]]
    return Markup(
        macros("poster").poster(drawn, shapes, across, down, lambda points: "".join(_strokes(points)))
    )


def _strokes(points: list[tuple[int, int] | None]) -> Iterator[str]:
    for before, point in zip([None, *points], points, strict=False):
        if point:
            yield f"{'L' if before else 'M'}{point[0]} {point[1]}"

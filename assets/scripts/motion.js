// The pictures between two pictures. Lines are matched by their key, and dots by their id.
const between = (from, to, share) => from + (to - from) * share;

// A line that has grown starts from where it ended.
const blend = (from, to, share) =>
  to.map((value, at) => {
    const start = from[Math.min(at, from.length - 1)];
    return value === null || typeof start !== "number" ? value : between(start, value, share);
  });

// An outline's points cannot be paired unless there are as many as before.
const canBlend = (from, to) => from && (to.layer === "lines" || from.x.length === to.x.length);

const idOf = (dots, at) => dots.ids?.[at] ?? `${dots.key} ${at}`;

export const sizeOf = (dots, at) => dots.size[at] ?? dots.size;

export const isSameChart = (one, other) => one.x.label === other.x.label;

export function pathBetween(from, to) {
  const shapes = new Map(from.shapes.map((shape) => [shape.key, shape]));
  const places = new Map();
  for (const dots of from.shapes.filter((shape) => shape.layer === "dots")) {
    for (const at of dots.x.keys()) places.set(idOf(dots, at), [dots.x[at], dots.y[at], sizeOf(dots, at)]);
  }

  const movers = to.shapes.map((shape) => {
    if (shape.layer === "dots") {
      const starts = shape.x.map((x, at) => places.get(idOf(shape, at)) ?? [x, shape.y[at], 0]);
      const [x, y, size] = [0, 1, 2].map((part) => starts.map((start) => start[part]));
      const sizes = shape.x.map((_, at) => sizeOf(shape, at));
      return (share) => ({ x: blend(x, shape.x, share), y: blend(y, shape.y, share), size: blend(size, sizes, share) });
    }
    const before = shapes.get(shape.key);
    if (!canBlend(before, shape)) return () => ({});
    return (share) => ({ x: blend(before.x, shape.x, share), y: blend(before.y, shape.y, share) });
  });

  const axis = (name, share) => ({
    ...to[name],
    low: between(from[name].low, to[name].low, share),
    high: between(from[name].high, to[name].high, share),
  });
  return (share) => ({
    ...to,
    x: axis("x", share),
    y: axis("y", share),
    shapes: to.shapes.map((shape, at) => ({ ...shape, ...movers[at](share) })),
  });
}

// A Bokeh chart for each picture. Python designed the chart; a picture is only new columns for it.
import { isSameChart, pathBetween, sizeOf } from "./motion.js";
import { fill } from "./regions.js";

const GLIDE = 250; // ms
const TEXT = 0.95; // of the plot's font size, which grows in presenter mode

const gapped = (values) => values.map((value) => value ?? Number.NaN);

// For each layer, the rows that a shape adds to it.
const ROWS = {
  areas: ({ x, y, color, alpha }) => [{ xs: gapped(x), ys: gapped(y), color, alpha }],
  lines: ({ x, y, color, dash, width }) => [{ xs: gapped(x), ys: gapped(y), color, dash, width }],
  texts: ({ x, y, text, color, anchor }) => [{ x: x[0], y: y[0], text, color, anchor }],
  dots: (dots) =>
    dots.x.flatMap((x, at) => {
      const { y, color, marker, alpha } = dots;
      return x === null || y[at] === null ? [] : { x, y: y[at], size: sizeOf(dots, at), color, marker, alpha };
    }),
};

class Chart {
  #frameRequest;
  #paintTimer;
  #parts = {};

  constructor(figure) {
    this.figure = figure;
    this.plot = figure.querySelector(".plot");
    this.frame = figure.querySelector(".frame");
  }

  async embed(design) {
    const views = await Bokeh.embed.embed_item(design, this.figure.querySelector(".chart"));
    [this.view] = [...views];
    this.view.repainted.connect(() => this.#fitFrame());
    this.#sizeText();
    new ResizeObserver(() => this.#sizeText()).observe(this.plot);
    this.#draw(this.picture);
    await this.view.ready;
    this.plot.querySelector(".poster")?.remove();
    this.plot.dataset.ready = "";
  }

  show(picture, glides) {
    const from = this.drawn;
    if (this.picture) this.plot.querySelector(".poster")?.remove(); // it is of the opening scene
    this.picture = picture;
    cancelAnimationFrame(this.#frameRequest);
    if (!this.view) return;
    if (!glides || !isSameChart(from, picture) || matchMedia("(prefers-reduced-motion)").matches) {
      return this.#draw(picture);
    }
    const [path, began] = [pathBetween(from, picture), performance.now()];
    const step = () => {
      const share = (performance.now() - began) / GLIDE;
      this.#draw(share < 1 ? path(1 - (1 - share) ** 3) : picture);
      if (share < 1) this.#frameRequest = requestAnimationFrame(step);
    };
    step();
  }

  #draw(picture) {
    this.drawn = picture;
    this.plot.toggleAttribute("data-moving", picture !== this.picture);
    const { model } = this.view;
    this.#setAxis("x", picture.x, model.x_range, model.below[0]);
    this.#setAxis("y", picture.y, model.y_range, model.left[0]);
    for (const { name, data_source: source } of model.renderers) {
      const shapes = picture.shapes.filter((shape) => shape.layer === name);
      if (!this.#isNew(name, shapes)) continue;
      const rows = shapes.flatMap(ROWS[name]);
      source.data = Object.fromEntries(source.columns().map((column) => [column, rows.map((row) => row[column])]));
    }
    // Left to itself, Bokeh paints at most every other frame. It takes in new data before the next task.
    clearTimeout(this.#paintTimer);
    if ("ready" in this.plot.dataset) this.#paintTimer = setTimeout(() => this.view.repaint());
  }

  // Bokeh works on whatever it is given, changed or not.
  #isNew(part, value) {
    const before = this.#parts[part];
    this.#parts[part] = JSON.stringify(value);
    return this.#parts[part] !== before;
  }

  #setAxis(name, { low, high, label, ticks }, range, axis) {
    range.setv({ start: low, end: high });
    if (!this.#isNew(name, [label, ticks])) return;
    axis.formatter.args = { texts: ticks.map(([, text]) => text), places: ticks.map(([place]) => place) };
    axis.ticker.ticks = ticks.map(([place]) => place);
    axis.axis_label = label || null;
    axis.change.emit();
  }

  // Bokeh measures text rightly only in pixels.
  #sizeText() {
    const size = `${TEXT * Number.parseFloat(getComputedStyle(this.plot).fontSize)}px`;
    const { below, left, renderers } = this.view.model;
    for (const axis of [...below, ...left])
      axis.setv({ major_label_text_font_size: size, axis_label_text_font_size: size });
    renderers.find(({ name }) => name === "texts").glyph.text_font_size = size;
  }

  // What can be touched lies over the part that holds the data.
  #fitFrame() {
    const { left, top, width, height } = this.view.frame.bbox;
    const place = `inset: ${top}px auto auto ${left}px; width: ${width}px; height: ${height}px;`;
    if (this.frame.style.cssText !== place) this.frame.style.cssText = place;
  }
}

export function drawCharts(stage) {
  const plots = stage.find(".plots");
  const design = JSON.parse(stage.find("template.figure").dataset.chart);
  let scene;
  stage.charts = [];

  stage.on("state", () => {
    const { pictures } = stage.state;
    for (let place = stage.charts.length; place < pictures.length; place++) {
      if (!plots.children[place]) plots.append(stage.find("template.figure").content.cloneNode(true));
      stage.charts.push(new Chart(plots.children[place]));
    }
    for (const [place, chart] of stage.charts.entries()) {
      const picture = pictures[place];
      const wasHidden = chart.figure.hidden;
      chart.figure.hidden = !picture;
      if (picture && scene !== stage.state.scene) {
        fill(chart.figure.querySelector("figcaption"), picture.caption);
        chart.figure.style.setProperty("--share", picture.share);
        chart.figure.style.setProperty("--rows", picture.y.ticks.length);
        chart.figure.querySelector(".chart").ariaLabel = picture.alt;
        chart.show(picture, stage.glides && !wasHidden);
      }
      // On the site, Bokeh arrives after the opening scene.
      if (picture && window.Bokeh?.embed) chart.embedding ??= chart.embed(design);
    }
    scene = stage.state.scene;
  });

  stage.on("remove", () => {
    for (const { view } of stage.charts) view?.remove();
  });
}

// Downloads. Python writes each file, except a plot's image, which is taken from the screen.
const MARGIN = 16; // px

function save(blob, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(URL.revokeObjectURL, 60000, link.href);
}

async function saveFile(stage, title) {
  let file = await stage.ask({ download: title, page: stage.pageUrl ?? "" });
  if (file?.later) {
    await new Promise((resolve) => {
      const look = () => stage.state.job || resolve();
      stage.on("state", look);
      look();
    });
    file = await stage.ask({ collect: true });
  }
  if (file) save(new Blob([file.text], { type: file.type }), file.name);
}

// The title and legend are HTML, so they are drawn again above the plot, where they stand on the page.
async function saveImage(stage, { figure, view, picture }) {
  const box = figure.getBoundingClientRect();
  const scale = devicePixelRatio;
  const canvas = new OffscreenCanvas((box.width + 2 * MARGIN) * scale, (box.height + 3 * MARGIN) * scale);
  const pen = canvas.getContext("2d");
  pen.fillStyle = "white";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.setTransform(scale, 0, 0, scale, (MARGIN - box.x) * scale, (MARGIN - box.y) * scale);
  const draw = (image, element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    pen.drawImage(image, x, y, width, height);
  };
  const write = (element, x, y) => {
    const { fontWeight, fontSize, fontFamily, color } = getComputedStyle(element);
    Object.assign(pen, { font: `${fontWeight} ${fontSize} ${fontFamily}`, fillStyle: color, textBaseline: "middle" });
    pen.fillText(element.textContent.trim(), x, y, box.right - x);
  };
  draw(view.export("png").canvas, view.el);
  for (const text of figure.querySelectorAll("figcaption :is(strong, li)")) {
    const { x, y, height } = text.getBoundingClientRect();
    const swatch = text.querySelector("svg");
    write(text, swatch ? swatch.getBoundingClientRect().right + 4 : x, y + height / 2);
    if (!swatch) continue;
    const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(swatch.outerHTML)}` });
    await image.decode();
    draw(image, swatch);
  }
  write(stage.find(".source"), box.x, box.bottom + MARGIN);
  save(await canvas.convertToBlob(), `${picture.name}.png`);
}

export function offerDownloads(stage) {
  stage.root.addEventListener("click", ({ target }) => {
    const { download, image } = target.closest("button")?.dataset ?? {};
    if (download) saveFile(stage, download);
    else if (image) saveImage(stage, stage.charts[image]);
  });
}

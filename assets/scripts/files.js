// Uploads, downloads and sharing.
const PIECE = 2 ** 19; // one large message would close the socket

let lastUpload; // files go one after another, so that their pieces cannot mix

async function upload(input) {
  const [file] = input.files;
  if (!file) return;
  filesToSend += 1;
  await (lastUpload = sendAfter(lastUpload, input, file));
  filesToSend -= 1;
  input.value = ""; // so that the same file can be chosen again
  render();
}

async function sendAfter(earlier, input, file) {
  document.body.ariaBusy = true;
  await earlier;
  // The server sees the size first, and refuses a file that is too large before any of it is sent.
  let wantsMore = await ask({ upload: input.name, name: file.name, size: file.size });
  for (let start = 0; wantsMore; start += PIECE) {
    const piece = await new Promise((resolve) => {
      const reader = new FileReader();
      reader.onloadend = () => resolve(reader.result?.split(",")[1]);
      reader.readAsDataURL(file.slice(start, start + PIECE));
    });
    $("small", input.parentElement).textContent = `Sending, ${Math.round((100 * start) / file.size)}%`;
    wantsMore = await ask({ upload: input.name, piece });
  }
}

function save(blob, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(URL.revokeObjectURL, 60000, link.href);
}

async function saveTable(title) {
  const file = await ask({ download: title });
  if (file) save(new Blob([file.text], { type: "text/csv" }), `${file.name}.csv`);
}

// The title and legend are HTML, so they are drawn again above the plot, where they stand on the page.
async function saveImage(place) {
  const figure = $$("figure")[place], box = figure.getBoundingClientRect(), scale = devicePixelRatio, margin = 16;
  const canvas = new OffscreenCanvas((box.width + 2 * margin) * scale, (box.height + 3 * margin) * scale);
  const pen = canvas.getContext("2d");
  pen.fillStyle = "white";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.setTransform(scale, 0, 0, scale, (margin - box.x) * scale, (margin - box.y) * scale);
  const draw = (image, element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    pen.drawImage(image, x, y, width, height);
  };
  const write = (element, x, y) => {
    const style = getComputedStyle(element);
    Object.assign(pen, { font: style.font, fillStyle: style.color, textBaseline: "middle" });
    pen.fillText(element.textContent.trim(), x, y, box.right - x);
  };
  const plot = Bokeh.index.roots.find((view) => figure.contains(view.el));
  draw(plot.export("png").canvas, plot.el);
  for (const text of figure.querySelectorAll("strong, li")) {
    const { x, y, height } = text.getBoundingClientRect(), swatch = $("svg", text);
    write(text, swatch ? swatch.getBoundingClientRect().right + 4 : x, y + height / 2);
    if (!swatch) continue;
    const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(swatch.outerHTML)}` });
    await image.decode();
    draw(image, swatch);
  }
  write($(".source"), box.x, box.bottom + margin);
  save(await canvas.convertToBlob(), `${state.pictures[place].name}.png`);
}

async function share() {
  const reply = await ask({ share: location.origin + location.pathname });
  if (!reply) return;
  [$("#share img").src, $("#share input").value, $("#share .aside").textContent] = [reply.code, reply.link, reply.note];
  $("#share").showModal();
}

function copy(button) {
  const source = $(button.dataset.copy);
  source.select ? source.select() : getSelection().selectAllChildren(source);
  // The newer clipboard API is missing on plain http, which is how a classroom is served.
  if (document.execCommand("copy")) button.textContent = "Copied";
  setTimeout(() => (button.textContent = "Copy"), 1500);
}

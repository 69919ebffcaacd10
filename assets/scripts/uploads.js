// Files, in pieces, since one large message would close the socket.
const PIECE = 2 ** 19;

function encoded(piece) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.result?.split(",")[1]);
    reader.readAsDataURL(piece);
  });
}

async function sendFile(stage, input, file) {
  // Python sees the size first, and refuses a file that is too large before any of it is sent.
  let wantsMore = await stage.ask({ upload: input.name, name: file.name, size: file.size });
  for (let start = 0; wantsMore; start += PIECE) {
    const piece = await encoded(file.slice(start, start + PIECE));
    input.parentElement.querySelector("small").textContent = `Sending, ${Math.round((100 * start) / file.size)}%`;
    wantsMore = await stage.ask({ upload: input.name, piece });
  }
}

export function relayUploads(stage) {
  let latest = Promise.resolve(); // files go one after another, so that their pieces cannot mix
  stage.root.addEventListener("input", async ({ target }) => {
    const [file] = target.files ?? [];
    if (!file) return;
    stage.chores += 1;
    stage.emit("state");
    latest = latest.then(() => sendFile(stage, target, file));
    await latest;
    stage.chores -= 1;
    target.value = ""; // so that the same file can be chosen again
    stage.emit("state");
  });
  stage.on("state", () => {
    for (const input of stage.isIdle ? stage.findAll("[type=file]") : []) {
      input.parentElement.querySelector("small").textContent =
        stage.state.files[input.name]?.name ?? "CSV, text or xlsx";
    }
  });
}

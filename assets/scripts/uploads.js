// Files, in pieces, since one large message would close the socket.
const PIECE = 2 ** 19;

function encoded(piece) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.result?.split(",")[1]);
    reader.readAsDataURL(piece);
  });
}

export function relayUploads(stage) {
  const captionOf = (control) => stage.find(`[data-control=${control}] small`);
  let latest = Promise.resolve(); // files go one after another, so that their pieces cannot mix

  async function send(control, file, tag, kept) {
    // Python sees the size first, and refuses a file that is too large before any of it is sent.
    let wantsMore = await stage.ask({ upload: control, name: file.name, size: file.size, tag, kept });
    for (let start = 0; wantsMore; start += PIECE) {
      const piece = await encoded(file.slice(start, start + PIECE));
      captionOf(control).textContent = `Sending, ${Math.round((100 * start) / file.size)}%`;
      wantsMore = await stage.ask({ upload: control, piece });
    }
  }

  // The tag comes back in the state once Python has accepted the file.
  stage.sendFile = (...details) => {
    latest = latest.then(() => send(...details));
    return latest;
  };

  stage.root.addEventListener("input", async ({ target }) => {
    const [file] = target.files ?? [];
    if (!file) return;
    const tag = Math.random().toString(36).slice(2);
    stage.emit("file", { tag, file });
    await stage.doChore(() => stage.sendFile(target.name, file, tag));
    target.value = ""; // so that the same file can be chosen again
  });

  stage.on("state", () => {
    for (const { name: control } of stage.isIdle ? stage.findAll("[type=file]") : []) {
      const [held, caption] = [stage.state.files[control], captionOf(control)];
      caption.textContent = held?.name ?? caption.dataset.hint;
      const remove = stage.find(`[data-control=${control}] button`);
      Object.assign(remove, { hidden: !held, ariaLabel: `${remove.textContent} ${held?.name}` });
    }
  });
}

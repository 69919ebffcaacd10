// A visitor's files follow them: this tab keeps each one, and sends it to any page or server that lacks it.
import { annotate, mindShelf, shelve, shelved, unseal, unshelve } from "./shelf.js";

const HEARTBEAT = 30_000; // ms. A server that hears nothing for some minutes frees the files.

export function bringFiles(stage) {
  const chosen = new Map(); // by tag, files that Python has yet to accept
  const brought = new Set(); // tags, so that a file which the server has no room for is not sent for ever
  let onTheirWay = 0;

  async function bring(control, note) {
    stage.root.classList.toggle("bringing", ++onTheirWay > 0);
    const file = await unseal(note).catch(() => null);
    if (file) await stage.sendFile(control, file, note.tag, note.kept);
    else await stage.ask({ lost: control, name: note.name });
    stage.root.classList.toggle("bringing", --onTheirWay > 0);
  }

  function compare(control) {
    const [held, note] = [stage.state.files[control], shelved()[control]];
    if (held && chosen.has(held.tag)) {
      const file = chosen.get(held.tag);
      chosen.delete(held.tag);
      // If the browser has no room, the next page says so.
      stage.doChore(() => shelve(control, file, held).catch(() => {}));
    } else if (held && held.tag === note?.tag) {
      brought.delete(held.tag);
      annotate(control, held.kept);
    } else if (!held && note && !brought.has(note.tag)) {
      brought.add(note.tag);
      stage.doChore(() => bring(control, note));
    }
  }

  mindShelf();
  stage.on("file", ({ tag, file }) => chosen.set(tag, file));
  stage.on("ask", ({ remove, lost }) => (remove ?? lost) && unshelve(remove ?? lost));
  stage.on("state", () => {
    for (const input of stage.findAll("[type=file]")) compare(input.name);
  });
  setInterval(() => Object.keys(stage.state.files).length && stage.isIdle && stage.ask({}, false), HEARTBEAT);
}

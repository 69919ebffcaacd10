// The way back from a connection that was lost, or never made.
import { writeAddress } from "./address.js";

const SLOW = 3000; // ms
const GIVE_UP = 25000;
const GOING_AWAY = 1001; // a websocket's close code
const FAILURES = "catlab failed connections";

export function banner(text) {
  Object.assign(document.querySelector("#connection"), { textContent: text, hidden: !text });
}

async function reloadWhenBack(pause) {
  const alive = document.querySelector("link[rel=icon]").href;
  const isBack = () =>
    fetch(alive, { cache: "no-store", signal: AbortSignal.timeout(SLOW) }).then(
      (reply) => reply.status < 500, // a new server has no icon until it has served a page
      () => false,
    );
  // At random, so that a class does not return all in the same instant.
  do await new Promise((resolve) => setTimeout(resolve, pause * (0.7 + 1.3 * Math.random())));
  while (!(await isBack()));
  location.reload();
}

export function watchConnection(stage) {
  const words = document.querySelector("#connection").dataset;
  let isLost = false;
  let timers = [];

  function lose(text = words.lost, pause = 1000) {
    if (isLost) return;
    isLost = stage.root.inert = true;
    banner(text);
    writeAddress(stage);
    reloadWhenBack(pause);
  }

  // A new page brings a new token and new scripts. If that does not help, the server is refusing.
  function failToStart(advice) {
    if (isLost || stage.isConnected) return;
    const failures = history.state?.[FAILURES] ?? 0;
    history.replaceState({ ...history.state, [FAILURES]: failures + 1 }, "");
    lose(failures ? advice.replace("HOST", location.host) : words.unmade, Math.min(1000 * 3 ** failures, 30000));
  }

  stage.on("send", () => {
    timers = [setTimeout(banner, SLOW, words.waiting), setTimeout(lose, GIVE_UP)];
  });
  stage.on("answer", () => {
    for (const timer of timers) clearTimeout(timer);
    if (!isLost) banner("");
  });
  stage.on("state", () => {
    if (stage.isConnected && history.state?.[FAILURES]) history.replaceState({ ...history.state, [FAILURES]: 0 }, "");
  });

  // A socket that died while the laptop slept says nothing until it is used.
  for (const event of ["online", "offline", "visibilitychange"]) {
    addEventListener(event, () => stage.isConnected && !document.hidden && stage.isIdle && stage.ask({}));
  }
  addEventListener("error", ({ target }) => target.tagName === "SCRIPT" && failToStart(words.unmade), true);

  // Firefox closes the socket as soon as a link is followed, and a reload then would cancel the way there.
  const onClose = ({ code }) => {
    const recover = () => (stage.isConnected ? lose() : failToStart(words.refused));
    if (code === GOING_AWAY) setTimeout(recover, GIVE_UP);
    else recover();
  };

  // Bokeh only logs a socket that closes before it has a document.
  window.WebSocket = class extends WebSocket {
    constructor(...given) {
      super(...given);
      this.addEventListener("close", onClose);
    }
  };
}

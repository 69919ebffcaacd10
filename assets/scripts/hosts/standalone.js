// A built site. The stage is up at once, and is connected when Python has started in a web worker.
import { writeAddress } from "../site/address.js";
import { mountSite } from "../site/site.js";
import { given, host, isYes } from "../standalone/given.js";

const pageClasses = document.documentElement.classList;
const failure = document.querySelector("#failed");
const openingQuery = location.search.slice(1);

// Until Python answers, the controls show what the address says, and no scene is passed off as its own.
function adaptOpening() {
  const element = document.querySelector("#opening");
  const state = { ...JSON.parse(element.textContent), address: openingQuery };
  for (const [name, text] of Object.entries(given)) {
    state.values[name] = typeof state.values[name] === "boolean" ? isYes(text) : text;
  }
  if (pageClasses.contains("other-settings")) {
    Object.assign(state, { scene: 0, pictures: [] });
    for (const region in state.html) state.html[region] = "";
    document.querySelector(".plots").replaceChildren();
  }
  element.textContent = JSON.stringify(state);
}

function showFailure() {
  pageClasses.remove("starting");
  failure.hidden = false;
}

// A busy worker gets no messages, but can see whether a blob's address has been revoked.
const newTicket = () => URL.createObjectURL(new Blob());

function startPython(stage, cache) {
  const [runtime, app] = [host.runtime, host.app].map((folder) => new URL(folder, location).href);
  const worker = new Worker(`${app}worker.js`, { type: "module" });
  let ticket = newTicket();

  function send(request) {
    const { point, id } = JSON.parse(request);
    if (point && stage.state.job) {
      // A tip is not worth beginning a long scene again for.
      return queueMicrotask(() => stage.receive(JSON.stringify({ ...stage.state, asked: id, reply: null })));
    }
    URL.revokeObjectURL(ticket);
    ticket = newTicket();
    worker.postMessage({ request, ticket });
  }

  function fail() {
    worker.terminate();
    showFailure();
  }

  worker.onerror = fail;
  worker.onmessage = ({ data: state }) => {
    if (!state) return fail();
    stage.receive(state);
    if (stage.isConnected) return;
    pageClasses.remove("starting", "other-settings");
    stage.connect(send);
  };
  const opening = [document.body.dataset.page, openingQuery, !pageClasses.contains("other-settings")];
  worker.postMessage({ start: { runtime, app, cache, opening }, ticket });
}

adaptOpening();
const builtStage = mountSite();
window.catlab = { stage: builtStage };
builtStage.on("ask", ({ share, point, download, ...change }) => {
  if (!builtStage.isConnected && !(share || point || download) && Object.keys(change).length)
    pageClasses.add("outdated");
});
builtStage.on("state", () => builtStage.isConnected && builtStage.isIdle && pageClasses.remove("outdated"));

let lacksScript = false;
addEventListener(
  "error",
  ({ target }) => {
    if (target.tagName !== "SCRIPT") return;
    lacksScript = true;
    showFailure();
  },
  true,
);

failure.querySelector("button").addEventListener("click", () => {
  if (builtStage.isConnected || lacksScript || pageClasses.contains("from-disk")) {
    writeAddress(builtStage);
    return location.reload();
  }
  failure.hidden = true;
  pageClasses.add("starting");
  startPython(builtStage, "reload");
});

// A file's address changes whenever it does, so a cached copy is always right.
if (pageClasses.contains("from-disk")) showFailure();
else startPython(builtStage, "force-cache");

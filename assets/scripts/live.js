// A live room knows a browser by a random key, which is how a leader or a student gets their place back.
const KEY_NAME = "catlab live key";
const CHECK_IN_EVERY = 20_000; // ms

function browserKey() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  const fresh = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  try {
    if (!localStorage.getItem(KEY_NAME)) localStorage.setItem(KEY_NAME, fresh);
    return localStorage.getItem(KEY_NAME);
  } catch {
    // With storage blocked, the tab's history still outlives a reload.
    history.replaceState({ [KEY_NAME]: fresh, ...history.state }, "");
    return history.state[KEY_NAME];
  }
}

export function enterRoom(stage) {
  if (!stage.state.html.card.startsWith('<div class="live')) return;
  // Once the first state is drawn, as controls are hidden only while the stage is idle.
  queueMicrotask(() => stage.ask({ hello: browserKey(), page: location.origin + location.pathname }, false));
  stage.root.addEventListener("submit", (event) => {
    if (!event.target.closest(".live.entrance")) return;
    event.preventDefault();
    stage.ask({ join: event.target.querySelector("input").value });
  });

  // The second half of a double tap would land on whichever button has taken the first one's place.
  const isRepeat = (event) => event.detail > 1 && event.target.closest("[data-press], [data-ask], .digit-span button");
  stage.root.addEventListener(
    "click",
    (event) => {
      if (!isRepeat(event)) return;
      event.preventDefault();
      event.stopPropagation();
    },
    true,
  );

  // A phone that only listens would never learn that its connection has died.
  const isListening = () => stage.state.values.room && stage.isIdle && !stage.find("[data-awaits]");
  setInterval(() => !document.hidden && isListening() && stage.ask({}, false), CHECK_IN_EVERY);
}

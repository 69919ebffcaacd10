// Presenter mode goes through the class plan. Each scene asks its question, shows itself, then says what to see.
import { canPress, isPlainKey } from "../keys.js";

const PHASES = ["asking", "showing", "telling"];
const CLICKER = { PageDown: 1, ArrowRight: 1, PageUp: -1, ArrowLeft: -1 };
const SKIP = [".", "b"]; // a clicker's third button, which moves on even in the middle of a test

export function followPlan(stage) {
  const bar = document.querySelector(".plan");
  const steps = [...bar.querySelectorAll("template")];
  const isHere = (step) => step.dataset.page === document.body.dataset.page;
  let place = -1;
  let phase = 0;

  function show() {
    const isOn = place >= 0 && stage.state.values.present;
    bar.hidden = !isOn;
    document.documentElement.dataset.plan = isOn ? PHASES[phase] : "";
    document.querySelector(".start-plan").hidden = isOn || !stage.state.values.present || !steps.some(isHere);
  }

  function begin(at) {
    [place, phase] = [at, 0];
    if (place >= 0) bar.firstElementChild.replaceChildren(steps[place].content.cloneNode(true));
    bar.querySelector("span").textContent = `${place + 1}/${steps.length}`;
    show();
  }

  function open(at) {
    if (!steps[at]) return;
    if (!isHere(steps[at])) return location.assign(steps[at].dataset.href);
    history.replaceState(history.state, "", `#plan-${at + 1}`);
    stage.ask({ open: steps[at].dataset.address }, false);
    begin(at);
  }

  function move(by) {
    if (!PHASES[phase + by]) return open(place + by);
    phase += by;
    show();
  }

  bar.addEventListener("click", ({ target }) => target.dataset.by && move(Number(target.dataset.by)));
  document.querySelector(".start-plan").addEventListener("click", () => open(steps.findIndex(isHere)));
  // While a scene is showing, a press that it can use is its own.
  const onKey = (event) => {
    const by = SKIP.includes(event.key) ? 1 : CLICKER[event.key];
    if (bar.hidden || !by || !isPlainKey(event) || event.target.matches(".frame, .handle")) return;
    if (PHASES[phase] === "showing" && canPress(stage, event.key)) return;
    event.preventDefault();
    move(by);
  };
  document.addEventListener("keydown", onKey, true);
  stage.on("state", show);
  const asked = Number(location.hash.match(/^#plan-(\d+)$/)?.[1]) - 1;
  begin(steps[asked] && isHere(steps[asked]) ? asked : -1);
}

// Settings onto their controls, and what is done with a control back to Python.
import { focusedIn } from "./regions.js";

const PLAY_EVERY = 1100; // ms

export function relayControls(stage) {
  stage.on("state", () => stage.isIdle && setControls(stage)); // otherwise the visitor has already moved on

  stage.root.addEventListener("input", ({ target }) => {
    if (target.matches("select[data-menu]")) stage.ask({ change: JSON.parse(target.value) });
    if (!target.closest("[data-control]") || ["file", "text"].includes(target.type)) return;
    const slides = target.type === "range";
    if (slides) showValue(target);
    stage.ask({ set: target.name, value: target.type === "checkbox" ? target.checked : target.value }, !slides);
  });

  stage.root.addEventListener("change", ({ target }) => {
    if (target.matches("[data-control] [type=text]")) stage.ask({ set: target.name, value: target.value });
  });

  const togglePlay = player(stage);
  stage.root.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (!button || button.ariaDisabled === "true") return;
    const { press, ask, dialog, copy } = button.dataset;
    if (press === "play") togglePlay();
    else if (press) stage.ask({ press });
    else if (ask) stage.ask(JSON.parse(ask));
    else if (copy) copyText(button, stage.find(copy));
    else if (dialog) {
      stage.emit("ask", {}); // which stops Play
      stage.find(`dialog.${dialog}`).showModal();
      stage.emit("state");
    }
  });
}

function setControls(stage) {
  const { values, hidden, disabled, limits } = stage.state;
  const focused = focusedIn(stage.root);
  for (const mode of ["present", "embed"]) stage.root.classList.toggle(mode, values[mode]);
  for (const control of stage.findAll("[data-control]")) {
    const name = control.dataset.control;
    control.hidden = hidden.includes(name);
    if (control.dataset.press) control.ariaDisabled = disabled.includes(name);
    for (const input of control.querySelectorAll("input:not([type=file]), select")) {
      if (name in limits) input.max = limits[name];
      if (input.type === "checkbox") input.checked = values[name];
      else if (input.type === "radio") input.checked = input.value === String(values[name]);
      else if (input.type !== "text" || input !== focused) input.value = values[name];
      if (input.type === "range") showValue(input);
    }
  }
  if (!focused?.hidden) return;
  const neighbours = [focused.nextElementSibling, focused.previousElementSibling];
  (neighbours.find((it) => it?.dataset.control && !it.hidden) ?? stage.root).focus({ preventScroll: true });
}

function showValue(slider) {
  const { value, min, max, step } = slider;
  const text = slider.dataset.texts?.split("|")[Math.round((value - min) / step)] ?? value;
  slider.previousElementSibling.textContent = slider.ariaValueText = text;
  slider.style.setProperty("--filled", (value - min) / (max - min || 1));
}

// Play presses Next until the test ends, or the visitor does anything else.
function player(stage) {
  const button = stage.find("[data-press=play]");
  const NEXT = { press: "next" };
  const isOver = () => stage.state.disabled.includes("next");
  let timer;
  const stop = () => {
    timer = clearInterval(timer);
    button.textContent = "Play";
  };
  stage.on("ask", (request) => timer && request !== NEXT && !request.point && stop());
  stage.on("state", () => timer && stage.isIdle && isOver() && stop());
  return () => {
    if (timer) return stop();
    if (isOver()) stage.ask({ set: "step", value: 1 });
    timer = setInterval(() => stage.isIdle && stage.ask(NEXT), PLAY_EVERY);
    button.textContent = "Pause";
  };
}

export function copyText(button, source) {
  if (source.select) source.select();
  else getSelection().selectAllChildren(source);
  // The newer clipboard API is missing on plain http, which is how a classroom is served.
  if (document.execCommand("copy")) button.textContent = "Copied";
  setTimeout(() => button.replaceChildren("Copy"), 1500);
}

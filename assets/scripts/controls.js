// The server's state onto the page, and the visitor's input back to the server.
const $ = (selector, within = document) => within.querySelector(selector);
const $$ = (selector) => [...document.querySelectorAll(selector)];
const shown = {};
let addressTimer, playTimer;

function render() {
  drawResults();
  $("#results").classList.toggle("stale", Boolean(state.job));
  $("#job").hidden = !state.job;
  if (state.job) [$("#job span").textContent, $("#job progress").value] = state.job;
  for (const region of $$("[data-region]")) {
    const html = (state.html[region.dataset.region] ?? "").trim();
    if (shown[region.dataset.region] !== html) region.innerHTML = shown[region.dataset.region] = html;
  }
  if (isIdle()) setControls(); // otherwise the visitor has already moved on from these values
  document.body.ariaBusy = !channel || !isIdle() || Boolean(state.job);
  clearTimeout(addressTimer);
  addressTimer = setTimeout(writeAddress, 100); // Safari refuses many changes a second
}

function drawResults() {
  $("#results").className = state.layout;
  $$("figure").forEach((figure, place) => {
    figure.hidden = !state.pictures[place];
    $(".plot", figure).ariaLabel = state.pictures[place]?.alt;
  });
}

function setControls() {
  for (const mode of ["present", "embed"]) document.documentElement.classList.toggle(mode, state.values[mode]);
  const focused = document.activeElement;
  for (const control of $$("[data-control]")) {
    const name = control.dataset.control, value = state.values[name];
    control.hidden = state.hidden.includes(name);
    if (control.dataset.press) control.ariaDisabled = state.disabled.includes(name);
    for (const input of control.querySelectorAll("input, select")) {
      if (name in state.limits) input.max = state.limits[name];
      if (input.type === "file") $("small", control).textContent = state.files[name] ?? "CSV, text or xlsx";
      else if (input.type === "checkbox") input.checked = value;
      else if (input.type === "radio") input.checked = input.value === value;
      else input.value = value;
      if (input.type === "range") showValue(input);
    }
  }
  const neighbours = [focused.nextElementSibling, focused.previousElementSibling];
  if (focused.hidden) neighbours.find((it) => it?.dataset.control && !it.hidden)?.focus();
  if (playTimer && state.hidden.includes("play")) togglePlay();
}

function showValue(slider) {
  const { value, min, max, step } = slider;
  const text = slider.dataset.texts?.split("|")[Math.round((value - min) / step)] ?? value;
  slider.previousElementSibling.textContent = slider.ariaValueText = text;
  slider.style.setProperty("--filled", (value - min) / (max - min || 1));
}

function writeAddress() {
  history.replaceState(null, "", state.address ? `?${state.address}` : location.pathname);
}

function togglePlay() {
  const next = () => (state.disabled.includes("next") ? togglePlay() : isIdle() && ask({ press: "next" }));
  if (!playTimer && state.disabled.includes("next")) ask({ set: "step", value: 1 });
  playTimer = playTimer ? clearInterval(playTimer) : setInterval(next, 1100);
  $("[data-press=play]").textContent = playTimer ? "Pause" : "Play";
}

document.addEventListener("input", ({ target }) => {
  if (!target.closest("[data-control]")) return;
  if (target.type === "file") return upload(target);
  if (target.type === "range") showValue(target);
  ask({ set: target.name, value: target.type === "checkbox" ? target.checked : target.value });
});

document.addEventListener("click", (event) => {
  // After a click with the mouse, the arrow keys should go on stepping, and not change the view.
  if (event.target.type === "radio" && event.detail) event.target.blur();
  const target = event.target.closest("button, a[href^='?']");
  if (!target || target.ariaDisabled === "true" || event.ctrlKey || event.metaKey) return;
  const data = target.dataset;
  if (data.press === "play") togglePlay();
  else if (data.press) ask({ press: data.press });
  else if (data.ask) ask({ [data.ask]: true });
  else if (data.dialog === "share") share();
  else if (data.dialog) $(`#${data.dialog}`).showModal();
  else if (data.download) saveTable(data.download);
  else if (data.image) saveImage(Number(data.image));
  else if (data.copy) copy(target);
  else if (target.href || "open" in data) {
    event.preventDefault();
    writeAddress();
    history.pushState(null, "", location.href); // so that the browser's Back undoes it
    ask({ open: target.search?.slice(1) ?? "" });
    scrollTo({ top: 0 });
    if (target.href) $("h1").focus({ preventScroll: true });
  }
});

addEventListener("popstate", () => ask({ open: location.search.slice(1) }));

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || $("dialog[open]")) return;
  if (event.key === "Escape" && state.values.present) ask({ set: "present", value: false });
  // Arrows belong to a focused control, and paging to the text once the plots have scrolled away.
  if (event.key.startsWith("Arrow") && event.target.matches("input:not([type=checkbox]), select, .table")) return;
  if ($(".stage").getBoundingClientRect().bottom < innerHeight / 2) return;
  const button = $$("[aria-keyshortcuts]:not([hidden])").find((it) => it.ariaKeyShortcuts.split(" ").includes(event.key));
  if (button) {
    event.preventDefault();
    button.click();
  }
});

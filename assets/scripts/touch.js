// Pointing at, tapping and dragging a plot, by mouse, finger or keys. Python says what each one means.
import { hideTip, placeTip } from "./tips.js";

const REACH = { mouse: 14, other: 28 }; // px
const SLACK = 2; // px that a tap may wander
const NUDGES = { ArrowLeft: ["across", -1], ArrowRight: ["across", 1], ArrowDown: ["up", -1], ArrowUp: ["up", 1] };

const within = (share) => Math.min(Math.max(share, 0), 1);
const shareOf = (value, { low, high }) => (value - low) / (high - low);
const valueAt = (share, { low, high }) => low + share * (high - low);

// A spot is a pair of shares of the frame, from its left and from its foot.
function spotOf({ clientX, clientY }, frame) {
  const box = frame.getBoundingClientRect();
  return [(clientX - box.left) / box.width, (box.bottom - clientY) / box.height];
}

function putAt(element, [across, up]) {
  element.style.setProperty("--across", within(across));
  element.style.setProperty("--up", within(up));
}

function dotsOf(picture) {
  return picture.shapes
    .filter((shape) => shape.tip || shape.tap)
    .flatMap((shape) =>
      shape.x.map((x, at) => ({
        shape,
        at,
        spot: x === null || shape.y[at] === null ? null : [shareOf(x, picture.x), shareOf(shape.y[at], picture.y)],
      })),
    )
    .filter(({ spot }) => spot);
}

function dotUnder(event, chart) {
  const [across, up] = spotOf(event, chart.frame);
  const { width, height } = chart.frame.getBoundingClientRect();
  const distance = ({ spot }) => Math.hypot((spot[0] - across) * width, (spot[1] - up) * height);
  const reach = REACH[event.pointerType] ?? REACH.other;
  return dotsOf(chart.picture)
    .filter((dot) => distance(dot) <= reach)
    .sort((one, other) => distance(one) - distance(other))[0];
}

// A rule can be dragged anywhere along it, but a tap there that drags nothing is the plot's.
function isOnGrip({ target, clientX, clientY }) {
  const grip = target.closest(".handle");
  if (!grip) return false;
  const { left, right, top, bottom } = grip.getBoundingClientRect();
  return "dragged" in grip.dataset || (left <= clientX && clientX <= right && top <= clientY && clientY <= bottom);
}

function relayDots(stage, chart, place) {
  const { frame } = chart;
  const ring = frame.querySelector(".ring");
  const about = (dot) => ({ picture: place, mark: dot.shape.mark, dot: dot.at, scene: stage.state.scene });
  const isSame = (one, other) => one?.shape.key === other?.shape.key && one?.at === other?.at;
  let pointed;

  async function point(dot) {
    if (isSame(dot, pointed) && (!dot || !stage.find(".tip").hidden)) return;
    pointed = dot;
    ring.hidden = !dot;
    frame.classList.toggle("tappable", Boolean(dot?.shape.tap || chart.picture.tap));
    if (dot) putAt(ring, dot.spot);
    if (!dot?.shape.tip) return hideTip(stage);
    const html = await stage.ask({ point: true, ...about(dot) });
    if (!html || !isSame(pointed, dot)) return;
    stage.find(".tip").innerHTML = html;
    placeTip(stage, ring.getBoundingClientRect());
  }

  function tap(dot) {
    if (dot?.shape.tap) stage.ask({ tap: true, ...about(dot) });
    else point(dot);
  }

  frame.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse") point(isOnGrip(event) ? null : dotUnder(event, chart));
  });
  frame.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && point(null));
  frame.addEventListener("blur", () => frame.matches(":hover") || point(null));
  frame.addEventListener("click", (event) => {
    if (isOnGrip(event)) return;
    const { picture } = chart;
    const dot = dotUnder(event, chart);
    if (!picture.tap || dot?.shape.tap) return tap(dot);
    const [across, up] = spotOf(event, frame);
    stage.ask({ tap: true, picture: place, x: valueAt(across, picture.x), y: valueAt(up, picture.y) });
  });
  frame.addEventListener("keydown", (event) => {
    const by = NUDGES[event.key]?.[1];
    if (event.target !== frame || !(by || event.key === "Enter")) return;
    event.preventDefault();
    if (!by) return tap(pointed);
    // From the highest dot, which is the one that matters most, to its neighbours on that axis.
    const axis = NUDGES[event.key][0] === "across" ? 0 : 1;
    const dots = dotsOf(chart.picture).sort(
      (one, other) => one.spot[pointed ? axis : 1] - other.spot[pointed ? axis : 1],
    );
    point(pointed ? (dots[dots.findIndex((dot) => isSame(dot, pointed)) + by] ?? pointed) : dots.at(-1));
  });

  return () => {
    point(null);
    if (dotsOf(chart.picture).length) frame.tabIndex = 0;
    else frame.removeAttribute("tabindex");
  };
}

function makeHandle(stage, chart, place) {
  const grip = stage.find("template.handle").content.firstElementChild.cloneNode(true);
  let drag;

  grip.addEventListener("pointerdown", (event) => {
    const box = grip.getBoundingClientRect();
    // The axes are those of this moment, so that an axis that grows does not pull the value along.
    drag = {
      picture: chart.picture,
      x: event.clientX,
      y: event.clientY,
      dx: box.x + box.width / 2 - event.clientX,
      dy: box.y + box.height / 2 - event.clientY,
    };
    grip.setPointerCapture(event.pointerId);
    grip.classList.add("held");
  });
  grip.addEventListener("pointermove", (event) => {
    if (!drag || !("dragged" in grip.dataset || Math.hypot(event.clientX - drag.x, event.clientY - drag.y) > SLACK))
      return;
    grip.dataset.dragged = "";
    const { handle } = grip;
    const spot = spotOf({ clientX: event.clientX + drag.dx, clientY: event.clientY + drag.dy }, chart.frame).map(
      within,
    );
    const [across, up] = [handle.across ? spot[0] : grip.spot[0], handle.up ? spot[1] : grip.spot[1]];
    putAt(grip, [across, up]);
    stage.ask(
      { drag: handle.name, picture: place, x: valueAt(across, drag.picture.x), y: valueAt(up, drag.picture.y) },
      false,
    );
  });
  grip.addEventListener("lostpointercapture", () => {
    drag = null;
    setTimeout(() => delete grip.dataset.dragged); // after the click that ends a drag
    grip.classList.remove("held");
    if (stage.isIdle) putAt(grip, grip.spot);
  });
  grip.addEventListener("keydown", (event) => {
    const [direction, by] = NUDGES[event.key] ?? [];
    if (!by) return;
    event.preventDefault();
    const { handle } = grip;
    const slider = stage.find(`[type=range][name=${handle[direction] || handle.across || handle.up}]`);
    slider.stepUp(by);
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  });
  return chart.frame.appendChild(grip);
}

function showHandles(stage, chart, place) {
  const { handles, x, y } = chart.picture;
  const grips = [...chart.frame.querySelectorAll(".handle")];
  for (const spare of grips.slice(handles.length)) spare.remove();
  for (const [at, handle] of handles.entries()) {
    const grip = grips[at] ?? makeHandle(stage, chart, place);
    const slider = stage.find(`[type=range][name=${handle.across || handle.up}]`);
    const spot = [handle.x === null ? 1 : shareOf(handle.x, x), handle.y === null ? 1 : shareOf(handle.y, y)];
    Object.assign(grip, {
      handle,
      spot,
      title: handle.label,
      ariaLabel: handle.label,
      ariaValueText: slider.ariaValueText,
    });
    Object.assign(grip, { ariaValueNow: slider.value, ariaValueMin: slider.min, ariaValueMax: slider.max });
    grip.dataset.drags = handle.name;
    grip.dataset.moves = handle.across && handle.up ? "freely" : handle.across ? "across" : "up";
    grip.classList.toggle("on-rule", handle.x === null || handle.y === null);
    grip.style.color = handle.color;
    if (!grip.classList.contains("held")) putAt(grip, spot);
  }
}

export function relayTouches(stage) {
  const resets = [];
  let scene;
  stage.on("state", () => {
    for (const [place, chart] of stage.charts.entries()) {
      if (chart.figure.hidden) continue;
      resets[place] ??= relayDots(stage, chart, place);
      if (scene !== stage.state.scene) resets[place]();
      showHandles(stage, chart, place);
    }
    scene = stage.state.scene;
  });
}

// The stage: requests out, states in. A host mounts it, and gives it a way to send.
import { drawCharts } from "./charts.js";
import { relayControls } from "./controls.js";
import { giveDigitSpan } from "./digit_span.js";
import { relayKeys } from "./keys.js";
import { enterRoom } from "./live.js";
import { fillRegions } from "./regions.js";
import { offerDownloads } from "./saving.js";
import { showTips } from "./tips.js";
import { relayTouches } from "./touch.js";
import { relayUploads } from "./uploads.js";

const PARTS = [
  fillRegions,
  relayControls,
  relayKeys,
  drawCharts,
  showTips,
  relayTouches,
  offerDownloads,
  relayUploads,
  giveDigitSpan,
  enterRoom,
];

// Of these only the newest matters, so that a drag never queues.
const gestureOf = (request) => request.set ?? request.drag ?? (request.point && "point");

export class Stage {
  #queue = [];
  #listeners = {};
  #send;
  #name = Math.random().toString(36).slice(2); // a notebook may show one page twice
  #count = 0;
  inFlight = null;
  chores = 0; // work of several requests, such as an upload
  glides = false; // may the newest state be moved to, rather than jumped to?

  constructor(root, state) {
    this.root = root;
    this.state = state;
    for (const part of PARTS) part(this);
    this.emit("state");
  }

  get isConnected() {
    return Boolean(this.#send);
  }

  get isIdle() {
    return !this.inFlight && !this.#queue.length && !this.chores;
  }

  find(selector) {
    return this.root.querySelector(selector);
  }

  findAll(selector) {
    return [...this.root.querySelectorAll(selector)];
  }

  // The events are "state", "ask" (with the request), "send" and "answer".
  on(event, listener) {
    this.#listeners[event] = [...(this.#listeners[event] ?? []), listener];
  }

  emit(event, detail) {
    for (const listener of this.#listeners[event] ?? []) listener(detail);
  }

  // Requests made before this are kept, and sent in order.
  connect(send) {
    this.#send = send;
    this.#sendNext();
    this.emit("state");
  }

  // Resolves to the reply.
  ask(request, glides = true) {
    const gesture = gestureOf(request);
    const last = this.#queue.at(-1);
    if (gesture && last && gestureOf(last.request) === gesture) this.#queue.pop().resolve();
    return new Promise((resolve) => {
      this.#queue.push({ request: { ...request, id: `${this.#name}${++this.#count}` }, glides, resolve });
      this.emit("ask", request);
      this.#sendNext();
    });
  }

  // The stage is busy until this work of several requests is done.
  async doChore(work) {
    this.chores += 1;
    this.root.ariaBusy = true;
    await work().finally(() => {
      this.chores -= 1;
      this.emit("state");
    });
  }

  receive(text) {
    const state = JSON.parse(text);
    if (state.turn < this.state.turn) return; // a job's progress, overtaken by an answer
    this.state = state;
    this.glides = this.inFlight?.glides ?? true;
    if (this.inFlight && state.asked === this.inFlight.request.id) {
      this.inFlight.resolve(state.reply);
      this.inFlight = null;
      this.emit("answer");
    }
    this.#sendNext();
    this.emit("state");
  }

  #sendNext() {
    if (!this.#send || this.inFlight || !this.#queue.length) return;
    this.inFlight = this.#queue.shift();
    this.emit("send");
    this.#send(JSON.stringify(this.inFlight.request));
  }
}

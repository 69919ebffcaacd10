// One request in flight, so that a drag never queues; and the way back from a lost connection.
const SLOW = 3000, GIVE_UP = 25000;
const queue = [];
let channel, inFlight, isLost, filesToSend = 0;

const isIdle = () => !inFlight && !queue.length && !filesToSend;

function ask(request) {
  if (request.set && queue.at(-1)?.request.set === request.set) queue.pop();
  return new Promise((resolve) => {
    queue.push({ request, resolve });
    document.body.ariaBusy = true;
    send();
  });
}

function send() {
  if (!channel || isLost || inFlight || !queue.length) return;
  const timers = [setTimeout(banner, SLOW, "Waiting for the server…"), setTimeout(lose, GIVE_UP)];
  inFlight = { ...queue.shift(), turn: state.turn, timers };
  const { set, value } = inFlight.request, slider = channel.sliders[set];
  if (slider && slider.value !== Number(value)) slider.value = Number(value);
  else channel.request = JSON.stringify({ ...inFlight.request, turn: state.turn });
}

function receive() {
  state = JSON.parse(channel.state);
  if (inFlight && state.turn > inFlight.turn) {
    inFlight.timers.forEach(clearTimeout);
    inFlight.resolve(state.reply);
    inFlight = null;
    if (!isLost) banner("");
  }
  send();
  render();
}

function connect() {
  channel = Bokeh.documents[0].get_model_by_name("channel");
  channel.properties.state.change.connect(receive);
  receive();
}

function banner(text) {
  $("#connection").textContent = text;
  $("#connection").hidden = !text;
}

async function lose() {
  if (isLost) return;
  isLost = $(".stage").inert = true;
  banner("The connection to the server was lost. This page will come back by itself, as it was.");
  writeAddress();
  const isBack = () => fetch(alivePath, { cache: "no-store", signal: AbortSignal.timeout(SLOW) }).then((reply) => reply.ok, () => false);
  // At random, so that a class does not return all in the same instant.
  do await new Promise((resolve) => setTimeout(resolve, 700 + 1300 * Math.random()));
  while (!(await isBack()));
  location.reload();
}

// A socket that died while the laptop slept says nothing until it is used.
for (const event of ["online", "offline", "visibilitychange"]) {
  addEventListener(event, () => channel && !document.hidden && isIdle() && ask({}));
}

// Bokeh only logs a socket that never opened.
window.WebSocket = class extends WebSocket {
  constructor(...given) {
    super(...given);
    this.addEventListener("error", () => channel || banner(
      "The server refused this page’s live connection. Reload to try again. If you run the server, start it with " +
        `--allow-websocket-origin=${location.host} and let any proxy pass websockets on.`,
    ));
  }
};

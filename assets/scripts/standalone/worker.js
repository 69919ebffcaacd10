// The web worker: starts Python, and passes texts between it and the stage. An empty message says that it failed.
const LIBRARY = "/python";
const PATIENCE = 45_000; // ms for which nothing may arrive
const NEWLINE = 10;
const EMPTY_ZIP = new Uint8Array([80, 75, 5, 6, ...Array(18).fill(0)]);

let python;
let ticket;

function isRevoked() {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", ticket, false);
    request.send();
    return false;
  } catch {
    return true;
  }
}

// The format is that of bundles.py.
function unpack(bundle, FS) {
  let at = bundle.indexOf(NEWLINE) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bundle.subarray(0, at)))) {
    const path = `${LIBRARY}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bundle.subarray(at, at + size), { canOwn: true });
    at += size;
  }
}

async function start({ runtime, app, cache, opening }) {
  let watchdog;
  function noteArrival(piece, stream) {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => postMessage(""), PATIENCE);
    stream?.enqueue(piece);
  }
  async function fetched(url) {
    noteArrival();
    const reply = await fetch(url, { cache });
    if (!reply.ok) throw new Error(`${url}: ${reply.status}`);
    return reply;
  }
  async function inflated(url) {
    const stream = (await fetched(url)).body.pipeThrough(new TransformStream({ transform: noteArrival }));
    return new Uint8Array(await new Response(stream.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
  }
  const urlOf = (bytes, type) => URL.createObjectURL(new Blob([bytes], { type }));

  const [{ loadPyodide }, lockFileContents, script, wasm, ...bundles] = await Promise.all([
    import(`${runtime}pyodide.js`),
    fetched(`${runtime}pyodide-lock.json`).then((reply) => reply.json()),
    inflated(`${runtime}script.bin`).then((bytes) => import(urlOf(bytes, "text/javascript"))),
    // Pyodide would wait for ever on a browser that cannot compile this.
    inflated(`${runtime}wasm.bin`).then(async (bytes) => ({ bytes, compiled: await WebAssembly.compile(bytes) })),
    inflated(`${runtime}python.bin`),
    inflated(`${app}catlab.bin`),
  ]);
  clearTimeout(watchdog);
  const pyodide = await loadPyodide({
    indexURL: `${urlOf(wasm.bytes, "application/wasm")}#/`, // the name that Pyodide adds falls in the fragment
    stdLibURL: urlOf(EMPTY_ZIP),
    createPyodideModule: script.default,
    lockFileContents,
    packageBaseUrl: runtime,
    env: { PYTHONPATH: LIBRARY },
    fsInit(FS) {
      for (const bundle of bundles) unpack(bundle, FS);
    },
  });
  pyodide.pyimport("gc").disable(); // until the imports are done, which make no garbage
  // Where a host's security policy forbids reading blobs, scenes run to their end.
  const isOvertaken = isRevoked() ? () => false : isRevoked;
  python = pyodide.pyimport("catlab.standalone.worker").start(...opening, (state) => postMessage(state), isOvertaken);
}

let done = Promise.resolve(); // so that a request which comes during the opening scene waits for it
self.onmessage = ({ data }) => {
  done = done
    .then(() => {
      ticket = data.ticket;
      return data.start ? start(data.start) : python.answer(data.request);
    })
    .catch((error) => {
      console.error(error);
      postMessage("");
    });
};

// Where a tab keeps its visitor's files between pages.
//
// Only IndexedDB has room for them, but every tab can read it and it outlives them all. So it gets them
// encrypted, and each key stays in sessionStorage, which belongs to this tab alone.
const SHELF = "catlab files";
const SEALED_PIECE = 2 ** 20;
const LONGEST_ABSENCE = 30_000; // ms
const LITTER_AGE = 24 * 3600_000; // ms, after which a file whose key is probably gone is cleared away

function readShelf() {
  try {
    return JSON.parse(sessionStorage.getItem(SHELF)) ?? { notes: {} };
  } catch {
    return { notes: {} }; // another site's frame may have no storage
  }
}

function writeShelf(notes) {
  try {
    if (Object.keys(notes).length) sessionStorage.setItem(SHELF, JSON.stringify({ notes, seenAt: Date.now() }));
    else sessionStorage.removeItem(SHELF);
  } catch {
    // The files then stay with this page.
  }
}

const outcomeOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });

// Each record's key is [when it was stored, its tag], so that old ones can be deleted unread.
async function withRecords(act) {
  const opening = indexedDB.open(SHELF);
  opening.onupgradeneeded = () => opening.result.createObjectStore("sealed");
  const database = await outcomeOf(opening);
  const transaction = database.transaction("sealed", "readwrite");
  const request = act(transaction.objectStore("sealed"));
  await outcomeOf(transaction).finally(() => database.close());
  return request.result;
}

async function cipherFor(note) {
  const { chacha20poly1305 } = await import(new URL("vendor/chacha.js", document.querySelector("link[rel=icon]").href));
  // A key is used for one file only, so a piece's place in it is a safe nonce.
  return (place) => chacha20poly1305(Uint8Array.from(note.key), new Uint8Array(Uint32Array.of(place, 0, 0).buffer));
}

const discardRecords = (which) => withRecords((records) => records.delete(which)).catch(() => {});

// By control: { tag, name, kept } and what unseals the file.
export const shelved = () => readShelf().notes;

export async function shelve(control, file, { tag, name, kept }) {
  unshelve(control);
  const note = { tag, name, kept, record: [Date.now(), tag], key: [...crypto.getRandomValues(new Uint8Array(32))] };
  writeShelf({ ...shelved(), [control]: note });
  const [cipher, pieces] = [await cipherFor(note), []];
  for (let start = 0; start < file.size; start += SEALED_PIECE) {
    const piece = await file.slice(start, start + SEALED_PIECE).arrayBuffer();
    pieces.push(cipher(pieces.length).encrypt(new Uint8Array(piece)));
  }
  await withRecords((records) => records.put(pieces, note.record));
}

export async function unseal(note) {
  const [cipher, pieces] = await Promise.all([cipherFor(note), withRecords((records) => records.get(note.record))]);
  const plain = pieces.map((piece, place) => cipher(place).decrypt(piece));
  return new File(plain, note.name);
}

export function annotate(control, kept) {
  const notes = shelved();
  Object.assign(notes[control].kept, kept);
  writeShelf(notes);
}

export function unshelve(control) {
  const { [control]: note, ...others } = shelved();
  writeShelf(others);
  if (note) discardRecords(note.record);
}

// Every page of the site calls this first. A browser can reopen a closed tab with its sessionStorage, for
// whoever sits down next. All that tells such a tab from one that went on to the next page is the gap.
export function mindShelf() {
  const { notes, seenAt } = readShelf();
  if (performance.timeOrigin - seenAt > LONGEST_ABSENCE && !document.wasDiscarded) Object.keys(notes).forEach(unshelve);
  for (const event of ["pagehide", "visibilitychange"]) addEventListener(event, () => writeShelf(shelved()));
  window.indexedDB?.databases?.().then(
    (all) =>
      all.some(({ name }) => name === SHELF) && discardRecords(IDBKeyRange.upperBound([Date.now() - LITTER_AGE])),
    () => {},
  );
}

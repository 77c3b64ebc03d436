/** Starts Python, and passes the page's requests to it. */

import { BUILT } from "./built.js";
import { mountDisk } from "./disk.js";
import { Storage, StorageError } from "./storage.js";

const FOLDER = "/saved";
const CACHE = "/cache";
const GAME = "/game.zip";
const LIBRARIES = "/libraries";
const WASM = "application/wasm";
const WAIT_FOR_THE_CACHE = 2000;
const START = `
import sys
sys.path[:0] = ["${GAME}"]
sys.path.append("${LIBRARIES}")
from blackjack.phone.bridge import start
start
`;
const plainFetch = fetch;
const app = new URL("../", import.meta.url);
const pages = new URL(".", import.meta.url).href.slice(app.href.length, -1);
const storage = new Storage(app.pathname);
let fetched = 0;
let isHidden = false;
/** @type {Promise<unknown>} What the page has asked so far. Each thing waits for the one before. */
let inOrder = Promise.resolve();

// Pyodide keeps clear of a fault of iOS. It knows an iPad by these, which only the page is told.
for (const [name, value] of Object.entries(JSON.parse(self.name))) {
  Object.defineProperty(navigator, name, { value });
}

/** Pyodide fetches its own files. A copy of each is counted, so that the progress shown is real. */
self.fetch = async (address) => {
  const response = await plainFetch(address);
  if (!response.ok) throw new Error(`${response.url} gave ${response.status}`);
  const reader = response.clone().body?.getReader();
  (async () => {
    for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
      fetched += part.value.length;
      postMessage({ kind: "progress", fetched, needed: BUILT.bytesToStart });
    }
  })().catch(fail);
  // Not every host knows the type, and without it Pyodide would wait for ever.
  const isMistyped =
    response.url.endsWith(".wasm") && response.headers.get("Content-Type") !== WASM;
  return isMistyped ? new Response(response.body, { headers: { "Content-Type": WASM } }) : response;
};

/** @param {unknown} error */
function fail(error) {
  const lines = String(error instanceof Error ? error.message : error).split("\n");
  const cause =
    lines.findLast((line) => /^\S+Error: /.test(line))?.replace(/^\S+ /, "") ?? lines[0];
  const why = error instanceof StorageError ? cause : `The game could not be started: ${cause}`;
  postMessage({ kind: "failed", why });
}

/**
 * @param {string} path
 * @param {typeof fetch} how
 */
async function bytesOf(path, how = fetch) {
  const response = await how(new URL(path, app));
  if (!response.ok) throw new Error(`${path} gave ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

async function loadPython() {
  const indexURL = new URL(`${BUILT.runtime}/`, app).href;
  /** @type {[typeof import("pyodide"), any]} */
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(`${indexURL}pyodide.js`),
    import(`${indexURL}pyodide.asm.js`),
  ]);
  const stdLibURL = new URL(BUILT.library, app).href;
  return loadPyodide({ indexURL, stdLibURL, createPyodideModule, env: { BLACKJACK_CACHE: CACHE } });
}

/**
 * What the coach has worked out is kept where that can be done, and else worked out again.
 * WebKit's IndexedDB does not answer while a frozen page holds it.
 * @param {import("pyodide").PyodideAPI} pyodide
 */
async function mountCache(pyodide) {
  const { FS } = /** @type {any} */ (pyodide);
  FS.mkdir(CACHE);
  try {
    FS.mount(FS.filesystems.IDBFS, { autoPersist: true }, CACHE);
    await new Promise((done) => {
      FS.syncfs(true, done);
      setTimeout(done, WAIT_FOR_THE_CACHE);
    });
  } catch {
    // There is no IndexedDB.
  }
}

/**
 * NumPy comes after the first page. The network may have gone by then, and may come back.
 * @param {import("pyodide").PyodideAPI} pyodide
 */
async function fetchNumpy(pyodide) {
  for (;;) {
    const archive = await bytesOf(BUILT.numpy, plainFetch).catch(() => null);
    if (archive) return pyodide.unpackArchive(archive, "zip", { extractDir: LIBRARIES });
    await new Promise((wake) => setTimeout(wake, 2000));
  }
}

/** @param {{seed: string, cards: string, saves: boolean}} setup */
async function start({ seed, cards, saves }) {
  const [pyodide, game] = await loading;
  const isSaved = saves && (await storage.open());
  if (isSaved) mountDisk(pyodide.FS, FOLDER, storage.files, () => isHidden || next(holdFiles));
  pyodide.FS.writeFile(GAME, game, { canOwn: true });
  const worker = {
    begin: (/** @type {any[]} */ ...[number, status, onward, disposition]) => {
      const headers = { Location: onward, "Content-Disposition": disposition };
      postMessage({ kind: "begin", number, status, headers });
    },
    add: (/** @type {number} */ number, /** @type {any} */ part) =>
      postMessage({ kind: "add", number, part: part.toJs() }),
    end: (/** @type {number} */ number) => {
      postMessage({ kind: "end", number });
      next(() => isHidden && letFilesGo());
    },
    // In turn, since unpacking NumPy could use up the cache's time on a slow phone.
    prepare: () => mountCache(pyodide).then(() => fetchNumpy(pyodide)),
  };
  const bridge = pyodide.runPython(START)(worker, pages, isSaved ? FOLDER : "", seed, cards);
  const { ask, hang_up: hangUp, set_paused: setPaused } = bridge;

  async function holdFiles() {
    if (isSaved && !storage.isOpen) {
      postMessage({ kind: "holding", isHolding: true });
      await storage.reopen();
    }
    setPaused(false);
  }

  function letFilesGo() {
    setPaused(isSaved);
    storage.close();
    postMessage({ kind: "holding", isHolding: false });
  }

  /** @param {any} data */
  async function take(data) {
    if (data.kind === "sight") await (data.isHidden ? letFilesGo() : holdFiles());
    if (data.kind === "hang up") hangUp(data.number);
    if (data.kind !== "ask") return;
    if (!data.path.includes("&bye")) await holdFiles(); // a page says that as it is hidden
    const body = pyodide.toPy(new Uint8Array(data.bytes));
    ask(data.number, data.method, data.path, data.accept, body);
    body.destroy();
  }

  addEventListener("message", ({ data }) => next(() => take(data)));
  if (isHidden) letFilesGo();
  postMessage({ kind: "started", isSaved });
}

/** @param {() => unknown} work */
function next(work) {
  inOrder = inOrder.then(work).catch(fail);
}

const loading = Promise.all([loadPython(), bytesOf(BUILT.game)]);
loading.catch(fail);
addEventListener("message", ({ data }) => {
  if (data.kind === "sight") isHidden = data.isHidden;
  if (data.kind === "start") start(data).catch(fail);
});

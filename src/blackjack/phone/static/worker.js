/** Starts Python, and passes the page's requests to it. */

import { BUILT } from "./built.js";
import { InUseError, mountDisk, openFiles } from "./disk.js";

const FOLDER = "/saved";
const CACHE = "/cache";
const GAME = "/game.zip";
const LIBRARIES = "/libraries";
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
let fetched = 0;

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
  return response;
};

/** @param {unknown} error */
function fail(error) {
  const lines = String(error instanceof Error ? error.message : error).split("\n");
  const cause =
    lines.findLast((line) => /^\S+Error: /.test(line))?.replace(/^\S+ /, "") ?? lines[0];
  const why = error instanceof InUseError ? cause : `The game could not be started: ${cause}`;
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
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  const stdLibURL = new URL(BUILT.library, app).href;
  return loadPyodide({ indexURL, stdLibURL, env: { BLACKJACK_CACHE: CACHE } });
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
  const files = saves ? await openFiles(app.pathname) : null;
  if (files) mountDisk(pyodide.FS, FOLDER, files);
  pyodide.FS.writeFile(GAME, game, { canOwn: true });
  const worker = {
    begin: (/** @type {any[]} */ ...[number, status, onward, disposition]) => {
      const headers = { Location: onward, "Content-Disposition": disposition };
      postMessage({ kind: "begin", number, status, headers });
    },
    add: (/** @type {number} */ number, /** @type {any} */ part) =>
      postMessage({ kind: "add", number, part: part.toJs() }),
    end: (/** @type {number} */ number) => postMessage({ kind: "end", number }),
    // In turn, since unpacking NumPy could use up the cache's time on a slow phone.
    prepare: () => mountCache(pyodide).then(() => fetchNumpy(pyodide)),
  };
  const bridge = pyodide.runPython(START)(worker, pages, files ? FOLDER : "", seed, cards);
  const { ask, hang_up: hangUp } = bridge;
  addEventListener("message", ({ data }) => {
    if (data.kind === "hang up") hangUp(data.number);
    if (data.kind !== "ask") return;
    const body = pyodide.toPy(new Uint8Array(data.bytes));
    ask(data.number, data.method, data.path, data.accept, body);
    body.destroy();
  });
  postMessage({ kind: "started", isSaved: Boolean(files) });
}

const loading = Promise.all([loadPython(), bytesOf(BUILT.game)]);
loading.catch(fail);
addEventListener("message", ({ data }) => data.kind === "start" && start(data).catch(fail));

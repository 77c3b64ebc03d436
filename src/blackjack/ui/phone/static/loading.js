/** Loading Python and the game into a worker. */

import { BUILT } from "./built.js";
import { StorageError } from "./storage.js";

const CACHE = "/cache";
const GAME = "/game.zip";
const LIBRARIES = "/libraries";
const WASM = "application/wasm";
const WAIT_FOR_THE_CACHE = 2000;
const plainFetch = fetch;
export const app = new URL("../", import.meta.url);
let fetched = 0;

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
export function fail(error) {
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
export async function bytesOf(path, how = fetch) {
  const response = await how(new URL(path, app));
  if (!response.ok) throw new Error(`${path} gave ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

async function loadPyodideAlone() {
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
export async function mountCache(pyodide) {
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
export async function fetchNumpy(pyodide) {
  for (;;) {
    const archive = await bytesOf(BUILT.numpy, plainFetch).catch(() => null);
    if (archive) return pyodide.unpackArchive(archive, "zip", { extractDir: LIBRARIES });
    await new Promise((wake) => setTimeout(wake, 2000));
  }
}

/** Python, from which the game can be imported. */
export async function loadPython() {
  const [pyodide, game] = await Promise.all([loadPyodideAlone(), bytesOf(BUILT.game)]);
  pyodide.FS.writeFile(GAME, game, { canOwn: true });
  pyodide.runPython(`import sys; sys.path = ["${GAME}", *sys.path, "${LIBRARIES}"]`);
  return pyodide;
}

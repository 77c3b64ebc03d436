/** Starts Python, and passes the page's requests to it. */

import { mountDisk } from "./disk.js";
import { app, fail, fetchNumpy, loadPython, mountCache } from "./loading.js";
import { Storage } from "./storage.js";

const FOLDER = "/saved";
const START = "from blackjack.ui.phone.bridge import start; start";
const pages = new URL(".", import.meta.url).href.slice(app.href.length, -1);
const storage = new Storage(app.pathname);
let isHidden = false;
/** @type {Promise<unknown>} What the page has asked so far. Each thing waits for the one before. */
let inOrder = Promise.resolve();
/** @type {((answer: Uint8Array) => void)[]} Who waits for the helper, which answers in order. */
const simulating = [];

/** @param {{seed: string, cards: string, saves: boolean}} setup */
async function start({ seed, cards, saves }) {
  const pyodide = await loading;
  const isSaved = saves && (await storage.open());
  if (isSaved) mountDisk(pyodide.FS, FOLDER, storage.files, () => isHidden || next(holdFiles));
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
    simulate: (/** @type {any} */ work) => {
      postMessage({ kind: "simulate", work: work.toJs() });
      return new Promise((answered) => simulating.push(answered));
    },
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

const loading = loadPython();
loading.catch(fail);
addEventListener("message", ({ data }) => {
  if (data.kind === "sight") isHidden = data.isHidden;
  if (data.kind === "simulated") simulating.shift()?.(data.answer);
  if (data.kind === "start") start(data).catch(fail);
});

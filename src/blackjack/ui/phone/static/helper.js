/** A second Python, which only simulates. It answers each piece of work in turn. */

import { BUILT } from "./built.js";
import { loadKernel } from "./kernel.js";
import { bytesOf, fail, fetchNumpy, loadPython, mountCache } from "./loading.js";

const START = "from blackjack.ui.phone.helper import start; start";

async function start() {
  const [pyodide, kernel] = await Promise.all([
    loadPython(),
    bytesOf(BUILT.kernel).then(loadKernel),
  ]);
  await Promise.all([mountCache(pyodide), fetchNumpy(pyodide)]);

  /** @type {(arrays: any, read: number, numbers: any) => void} */
  const play = (arrays, read, numbers) => {
    const proxies = [...arrays.toJs({ depth: 1 })];
    const buffers = proxies.map((proxy) => proxy.getBuffer("u8"));
    const views = buffers.map((buffer) => buffer.data);
    kernel(views, read, numbers.toJs());
    for (const buffer of buffers) buffer.release();
    for (const proxy of proxies) proxy.destroy();
  };
  const answer = pyodide.runPython(START)(play);

  return (/** @type {Uint8Array} */ bytes) => {
    const work = pyodide.toPy(bytes);
    const answered = answer(work);
    postMessage({ kind: "simulated", answer: answered.toJs() });
    work.destroy();
    answered.destroy();
  };
}

const starting = start();
addEventListener("message", ({ data }) => starting.then((answer) => answer(data.work)).catch(fail));

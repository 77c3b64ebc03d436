/** Looking up a hand. Each tap is a link, which here changes the page in place. */

import { all, byId } from "./dom.js";
import { site } from "./site.js";

/** @param {AbortSignal} signal */
export function start(signal) {
  // One after another, since each link is made from the hand so far.
  let taps = Promise.resolve();
  byId("lookup").addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("[data-tap]") : null;
    if (!(link instanceof HTMLElement)) return;
    event.preventDefault();
    taps = taps.then(() => follow(link.dataset.tap ?? "", signal));
  });
}

/** @param {string} name */
function linkFor(name) {
  return all(document, "[data-tap]", HTMLElement).find((link) => link.dataset.tap === name);
}

/**
 * @param {string} name
 * @param {AbortSignal} signal
 */
async function follow(name, signal) {
  const path = site.pathOf(linkFor(name)?.getAttribute("href") ?? "");
  if (!path) return;
  byId("answer").setAttribute("aria-busy", "true");
  const answer = await site.ask(path).catch(() => null);
  const html = answer?.ok ? await answer.text() : "";
  if (signal.aborted) return;
  const found = new DOMParser().parseFromString(html, "text/html").getElementById("lookup");
  if (!found) return site.go(path); // the whole page then says what is wrong
  byId("lookup").replaceChildren(...found.children);
  byId("told").textContent = byId("answer").querySelector("h2, p")?.textContent ?? "";
  linkFor(name)?.focus({ preventScroll: true });
  site.rename(path);
}

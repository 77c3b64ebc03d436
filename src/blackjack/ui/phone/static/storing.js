/** Working offline: having the service worker store the app, and offering each new version. */

import { byId, onTap } from "./dom.js";
import { site } from "./site.js";

const BETWEEN_ROUNDS = 204;
const LOOK_EVERY = 5000;
const root = document.documentElement;
const home = new URL(".", location.href).href;
/** @type {ServiceWorkerRegistration | undefined} */
let registration;
let looks = 0;

/**
 * WebKitGTK may never answer a second registering, so one that is there is used as it is.
 * @param {ServiceWorkerContainer} workers
 */
async function registered(workers) {
  const found = await workers.getRegistration();
  const isAlive = found?.scope === home && (found.active || found.installing || found.waiting);
  return isAlive ? found : workers.register("offline.js");
}

/**
 * Ask the service worker whether all of the app is stored. It fetches again whatever is not.
 * @param {ServiceWorker} worker
 * @param {(isWhole: boolean) => void} onAnswer Called again after any fetching.
 */
function askIfWhole(worker, onAnswer) {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }) => onAnswer(data);
  worker.postMessage("is it whole", [port2]);
}

/**
 * Say on <html> whether it works offline: "yes", "no" where the browser will not have it, or
 * "broken" where storing it broke off. While that is not known, it says nothing.
 */
async function look() {
  const number = ++looks;
  /** @param {string} state */
  const say = (state) => {
    if (number === looks) root.dataset.offline = state;
  };
  try {
    registration = await registered(navigator.serviceWorker);
  } catch (error) {
    return say(navigator.serviceWorker && error instanceof TypeError ? "broken" : "no");
  }
  if (!registration) return say("no");
  const { active, waiting, installing } = registration;
  registration.onupdatefound = look;
  root.toggleAttribute("data-outdated", Boolean(active && waiting));
  const coming = installing ?? waiting;
  if (coming) {
    coming.onstatechange = () => (coming.state === "redundant" && !active ? say("broken") : look());
  }
  if (active) askIfWhole(active, (isWhole) => say(isWhole ? "yes" : "broken"));
  else if (!coming) say("broken");
}

/** What was true when a page was last in sight may no longer be. */
export function lookAfresh() {
  if (!document.querySelector(".offline")) return;
  if (root.dataset.offline === "yes") root.dataset.offline = "unsure";
  look();
}

/** Store the app, try again for as long as that fails, and offer each new version once it is too. */
export async function keepUp() {
  await look();
  const lookForNews = () => {
    lookAfresh();
    registration?.update().catch(() => {});
  };
  lookForNews();
  document.addEventListener("visibilitychange", lookForNews);
  window.addEventListener("online", look);
  setInterval(() => {
    const isOfUse = root.dataset.offline === "broken" || document.querySelector(".offline");
    if (isOfUse && !document.hidden && root.dataset.offline !== "no") look();
  }, LOOK_EVERY);
  // No service worker can answer for the link without its last slash. This has the browser keep
  // the host's redirect from it.
  if (location.pathname !== "/") fetch(home.slice(0, -1)).catch(() => {});

  onTap("[data-updates]", async () => {
    if ((await site.ask("/between-rounds")).status !== BETWEEN_ROUNDS) {
      byId("update-news").textContent = "Finish your round first.";
      return;
    }
    registration?.waiting?.addEventListener("statechange", () => location.reload());
    registration?.waiting?.postMessage("take over");
  });
}

/** Being an app: one tab at a time, its notices, and keeping its progress safe. */

import { byId, onTap, report } from "./dom.js";
import { saveFile } from "./files.js";
import { askedToInstall, backedUp, knowsTheLaw } from "./memory.js";
import { site } from "./site.js";

/** In answers' worth of progress: when it first asks, and how much more before it asks again. */
const [WORTH_KEEPING, WORTH_ASKING_AGAIN] = [50, 500];
const PROGRESS = "/transfer/file";
const root = document.documentElement;
/** @type {(Event & {prompt: () => void}) | undefined} Chrome's offer. Safari makes none. */
let installing;

/**
 * The tab that was opened last takes the game over, once it is in sight.
 * @param {() => void} onLost
 */
export async function holdTheGame(onLost) {
  while (document.hidden) {
    await new Promise((wake) => addEventListener("visibilitychange", wake, { once: true }));
  }
  const forEver = () => new Promise(() => {});
  navigator.locks
    ?.request(new URL(".", location.href).href, { steal: true }, forEver)
    .catch((error) => error.name === "AbortError" && onLost());
}

export function showNotices() {
  root.toggleAttribute("data-knows-the-law", knowsTheLaw.get());
  onTap("[data-understands]", () => {
    knowsTheLaw.set(true);
    root.toggleAttribute("data-knows-the-law", true);
  });

  onTap("[data-puts-off-update]", () => root.toggleAttribute("data-updates-later", true));

  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    installing = /** @type {typeof installing} */ (event);
    root.toggleAttribute("data-can-install", true);
  });
  onTap("[data-installs]", () => installing?.prompt());
  onTap("[data-puts-off-install]", () => noteAmount(askedToInstall));
  onTap("[data-backs-up]", async () => report(byId("backup-news"), await saveFile(PROGRESS)));
  onTap("[data-puts-off-backup]", () => noteAmount(backedUp));
  document.addEventListener("filesaved", (event) => {
    if (event instanceof CustomEvent && event.detail === PROGRESS) noteAmount(backedUp);
  });
}

/** @param {boolean} isSaved Whether the browser has given the game a place to save in. */
export async function askToKeep(isSaved) {
  root.dataset.storage = isSaved ? "unkept" : "none"; // Firefox asks, and may get no answer
  if (isSaved && (await navigator.storage.persist?.())) root.dataset.storage = "kept";
}

/** On a page that has room for it, ask to be installed and for a backup, if it is time to. */
export async function askForSafety() {
  if (!document.querySelector(".safety")) return;
  const amount = await amountAtStake();
  /** @param {number} last The amount when it was last settled. */
  const isTime = (last) => amount >= (last ? last + WORTH_ASKING_AGAIN : WORTH_KEEPING);
  root.toggleAttribute("data-wants-install", isTime(askedToInstall.get()));
  root.toggleAttribute("data-wants-backup", isTime(backedUp.get()));
}

/** @returns {Promise<number>} */
async function amountAtStake() {
  const answer = await site.ask("/at-stake");
  return answer.ok ? (await answer.json()).amount : 0;
}

/** @param {{set: (amount: number) => void}} memory */
async function noteAmount(memory) {
  memory.set(await amountAtStake());
  askForSafety();
}

/** How a page reaches the game. That is a server, unless the phone's app puts itself here. */

/** @typedef {EventTarget & {close: () => void}} Events */

/** The secret path that a server's pages are under. Every path here is what follows it. */
const ROOT = document.documentElement.dataset.root ?? "";

export const site = {
  /** Whether the game runs in this very page. It may then be slow, but is never out of reach. */
  isLocal: false,
  /** @type {(path: string, how?: RequestInit) => Promise<Response>} */
  ask: (path, how) => fetch(ROOT + path, how),
  /** @type {(path: string) => Events} */
  listen: (path) => new EventSource(ROOT + path),
  /** The page's own path and query. */
  here: () => new URL(location.href.replace(ROOT, "")),
  /** @type {(address: string) => string} The path that a link or a form leads to. */
  pathOf: (address) => address.replace(ROOT || "#", ""),
  /** @type {(path: string) => void} */
  go: (path) => location.assign(ROOT + path),
  /** @type {(path: string) => void} Change the address, and not the page. */
  rename: (path) => history.replaceState(null, "", ROOT + path),
};

export const UNREACHABLE = "The game cannot be reached.";

/**
 * @param {Response | null} answer One that failed.
 * @returns {Promise<string>}
 */
export async function troubleOf(answer) {
  if (!answer) return UNREACHABLE;
  const isJson = answer.status === 400 || answer.status === 503;
  return isJson ? (await answer.json()).trouble : answer.text();
}

/**
 * Send something, and have the game's answer or else what was wrong.
 * @param {string} path
 * @param {BodyInit} [body]
 * @returns {Promise<any>} It has a `trouble` if it failed.
 */
export async function post(path, body) {
  const answer = await site.ask(path, { method: "POST", body }).catch(() => null);
  return answer?.ok ? answer.json() : { trouble: await troubleOf(answer) };
}

/** The line to the server: updates come down it, and commands go up. It mends itself. */

import { sleep } from "./dom.js";
import { site } from "./site.js";

/**
 * @typedef {object} Update
 * @property {string} turn What an answer to the present question must name.
 * @property {import("./playback.js").Frame[]} frames
 * @property {Record<string, string>} regions The HTML of each part of the page that has changed.
 * @property {string} said
 * @property {boolean} is_waiting Nothing is asked yet, so the next turn follows no answer.
 * @property {number | null} seconds_left
 *
 * @typedef {object} Listener
 * @property {(update: Update) => void} onUpdate
 * @property {(trouble: string) => void} onTrouble
 * @property {() => void} onLate A command that had to be sent again found its question gone.
 * @property {() => void} onUnreadable The saved progress is what the trouble is with.
 * @property {() => string} seenTurn The last turn that was shown to its end.
 */

const GONE = "The game cannot be reached. Trying again.";
const UNSENT = "The game cannot be reached, so your move is not made yet. Trying again.";
const PAUSED = "The game is open in too many other pages. Tap here to go on in this one.";
const LOCKED_OUT = "This link has been replaced. Open the new one to go on.";
const SILENCE = 12; // seconds, which is over two of the server's heartbeats
const PATIENCE = 4;
const CALL_EVERY = 5;
const TAKEN = 204;
const TOO_LATE = 409;
const TOO_OFTEN = 429;

export class Line {
  /** @type {import("./site.js").Events | null} */
  #source = null;
  #timer = 0;
  #failures = 0;
  #calls = 0;
  #isSending = false;
  /** The name by which the table knows this page, until it is hidden. */
  #page = "";
  isPaused = false;
  #listener;
  #signal;
  /** The app may be on another page by the time that this one says goodbye. */
  #here = site.here();

  /**
   * @param {Listener} listener
   * @param {AbortSignal} signal For when the page has gone.
   */
  constructor(listener, signal) {
    this.#listener = listener;
    this.#signal = signal;
  }

  /** Whether the server is out of reach, with no command waiting to go to it. */
  get isCutOff() {
    return this.#failures > 1 && !this.#isSending;
  }

  open() {
    this.close();
    if (this.#signal.aborted) return;
    this.isPaused = false;
    if (!this.#page) {
      this.#page = Math.random().toString(36).slice(2);
      this.#calls = setInterval(() => this.#call(), 1000 * CALL_EVERY);
    }
    const source = site.listen(this.#address("events", { seen: this.#listener.seenTurn() }));
    this.#source = source;
    this.#expectWithin(PATIENCE);
    source.addEventListener("message", (event) => {
      this.#failures = 0;
      this.#expectWithin(SILENCE);
      this.#listener.onUpdate(dataOf(event));
    });
    source.addEventListener("heartbeat", () => this.#expectWithin(SILENCE));
    source.addEventListener("trouble", (event) => {
      this.#listener.onTrouble(dataOf(event));
      this.#openIn(2);
    });
    source.addEventListener("unreadable", () => this.#listener.onUnreadable());
    source.addEventListener("paused", () => {
      this.leave();
      this.isPaused = true;
      this.#listener.onTrouble(PAUSED);
    });
    source.addEventListener("error", () => this.#fail());
  }

  close() {
    clearTimeout(this.#timer);
    this.#source?.close();
    this.#source = null;
  }

  /** @param {string} path The page's new address, which it then asks by. */
  rename(path) {
    site.rename(path);
    this.#here = site.here();
  }

  /** Say goodbye, so that a table need not wait for the silence. */
  leave() {
    this.close();
    clearInterval(this.#calls);
    if (this.#page) this.#call({ bye: "" });
    this.#page = "";
  }

  /**
   * It is sent until it arrives. That is safe, since the server takes one answer for each turn.
   * @param {URLSearchParams} fields
   */
  async send(fields) {
    this.#expectWithin(PATIENCE);
    this.#isSending = true;
    const post = () => statusOf(this.#address("send"), { method: "POST", body: fields });
    let status = await post();
    const wasHeldUp = status === 0;
    for (let tries = 1; status === 0 || status === TOO_OFTEN; tries++) {
      if (tries > 1 || this.#failures) this.#listener.onTrouble(UNSENT);
      await sleep(0.4);
      status = await post();
    }
    this.#isSending = false;
    if (wasHeldUp && status === TOO_LATE) this.#listener.onLate();
    if ((status !== TAKEN || this.#failures) && !document.hidden) this.open();
  }

  /** @param {Record<string, string>} more */
  #call(more = {}) {
    if (this.#here.pathname !== "/table") return;
    statusOf(this.#address("here", more), { method: "POST", keepalive: true });
  }

  /**
   * @param {string} what
   * @param {Record<string, string>} more
   */
  #address(what, more = {}) {
    const fields = Object.entries({ page: this.#page, ...more });
    const query = new URLSearchParams([...this.#here.searchParams, ...fields]);
    return `${this.#here.pathname}/${what}?${query}`;
  }

  /** A stream also ends when a table is changed, so one failure is not worth a word. */
  #fail() {
    this.#failures++;
    this.#openIn(this.#failures > 1 ? 1 : 0.15);
    if (this.#failures > 1) this.#explain();
  }

  async #explain() {
    const status = await statusOf("/alive", {});
    if (!this.#failures || this.#signal.aborted) return;
    const gone = this.#isSending ? UNSENT : GONE;
    this.#listener.onTrouble(status === 403 ? LOCKED_OUT : gone);
  }

  /** @param {number} seconds */
  #expectWithin(seconds) {
    clearTimeout(this.#timer);
    if (!site.isLocal) this.#timer = setTimeout(() => this.#fail(), 1000 * seconds);
  }

  /** @param {number} seconds */
  #openIn(seconds) {
    this.close();
    this.#timer = setTimeout(() => this.open(), 1000 * seconds);
  }
}

/** @param {Event} event */
function dataOf(event) {
  return event instanceof MessageEvent ? JSON.parse(event.data) : null;
}

/**
 * @param {string} path
 * @param {RequestInit} how
 * @returns {Promise<number>} 0 if no answer came.
 */
async function statusOf(path, how) {
  try {
    return (await site.ask(path, { ...how, signal: AbortSignal.timeout(1000 * PATIENCE) })).status;
  } catch {
    return 0;
  }
}

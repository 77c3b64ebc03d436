/** The line to the server: updates come down it, and commands go up. It mends itself. */

import { sleep } from "./dom.js";

/**
 * @typedef {object} Update
 * @property {string} turn What an answer to the present question must name.
 * @property {import("./reel.js").Frame[]} frames
 * @property {Record<string, string>} regions The HTML of each part of the page that has changed.
 * @property {string} said
 * @property {number | null} seconds_left
 *
 * @typedef {object} Listener
 * @property {(update: Update) => void} onUpdate
 * @property {(trouble: string) => void} onTrouble
 * @property {() => string} seenTurn The last turn that was shown to its end.
 */

const GONE = "The game cannot be reached. Nothing is lost, and it carries on when it is back.";
const LOCKED_OUT = "This link has been replaced. Open the new one to go on.";
const SILENCE = 12; // seconds, which is over two of the server's heartbeats
const PATIENCE = 4;
const TRIES = 3;
const TAKEN = 204;
const OUT_OF_DATE = 409;

export class Line {
  /** @type {EventSource | null} */
  #source = null;
  #timer = 0;
  #failures = 0;
  #listener;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  open() {
    this.close();
    const source = new EventSource(address("events", { seen: this.#listener.seenTurn() }));
    this.#source = source;
    this.#expectWithin(PATIENCE);
    source.onmessage = (event) => {
      this.#failures = 0;
      this.#expectWithin(SILENCE);
      this.#listener.onUpdate(JSON.parse(event.data));
    };
    source.addEventListener("heartbeat", () => this.#expectWithin(SILENCE));
    source.addEventListener("trouble", (event) => {
      this.#listener.onTrouble(JSON.parse(event.data));
      this.#openIn(2);
    });
    source.onerror = () => this.#fail();
  }

  close() {
    clearTimeout(this.#timer);
    this.#source?.close();
    this.#source = null;
  }

  /**
   * Sending it again is safe, since the server takes only one answer for each turn.
   * @param {URLSearchParams} fields
   */
  async send(fields) {
    this.#expectWithin(PATIENCE);
    for (let tries = 0; tries < TRIES; tries++) {
      const status = await statusOf(address("send"), { method: "POST", body: fields });
      if (status === TAKEN) return;
      if (status === OUT_OF_DATE) break;
      await sleep(0.4);
    }
    if (!document.hidden) this.open();
  }

  /** A stream also ends when a table is changed, so one failure is not worth a word. */
  #fail() {
    this.#failures++;
    this.#openIn(this.#failures > 1 ? 1 : 0.15);
    if (this.#failures > 1) this.#explain();
  }

  async #explain() {
    const status = await statusOf("/alive", {});
    if (this.#failures) this.#listener.onTrouble(status === 403 ? LOCKED_OUT : GONE);
  }

  /** @param {number} seconds */
  #expectWithin(seconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#fail(), 1000 * seconds);
  }

  /** @param {number} seconds */
  #openIn(seconds) {
    this.close();
    this.#timer = setTimeout(() => this.open(), 1000 * seconds);
  }
}

/**
 * @param {string} what
 * @param {Record<string, string>} more
 */
function address(what, more = {}) {
  const query = new URLSearchParams([
    ...new URLSearchParams(location.search),
    ...Object.entries(more),
  ]);
  return `${location.pathname}/${what}?${query}`;
}

/**
 * @param {string} path
 * @param {RequestInit} how
 * @returns {Promise<number>} 0 if no answer came.
 */
async function statusOf(path, how) {
  try {
    return (await fetch(path, { ...how, signal: AbortSignal.timeout(1000 * PATIENCE) })).status;
  } catch {
    return 0;
  }
}

/** Showing frames one after another, each for as long as it takes. */

import { isStill } from "./cards.js";

/**
 * @typedef {object} Frame
 * @property {string} felt
 * @property {string} page
 * @property {string} said
 * @property {string} talk What is read beside a frame that is held.
 * @property {"none" | "dealt" | "turned" | "switched" | "shuffled"} motion
 * @property {number} seconds
 * @property {boolean} is_timed It may not be skipped.
 * @property {string} hold If it stays until the user goes on: the word for that.
 */

const SECONDS = { none: 0, dealt: 0.22, turned: 0.45, switched: 0.7, shuffled: 0.7 };
/** Past so many frames, the table has gone on without us. */
const FAR_BEHIND = 90;

export class Playback {
  /** @type {Frame | undefined} */
  showing;
  /** @type {Frame[]} */
  #waiting = [];
  #timer = 0;
  #show;
  #finish;

  /**
   * @param {(frame: Frame, isSkipped: boolean) => void} show
   * @param {() => void} finish
   */
  constructor(show, finish) {
    this.#show = show;
    this.#finish = finish;
  }

  /** Whether someone takes their time in what is still to be shown. */
  get hasPauses() {
    return [this.showing, ...this.#waiting].some((frame) => frame?.seconds);
  }

  /** @param {Frame[]} frames A page to read opens at once over a frame that is held. */
  add(frames) {
    for (const frame of frames) {
      if (frame.page && this.showing?.hold) this.#show(frame, true);
      else this.#waiting.push(frame);
    }
    if (!this.showing) this.#next(false);
    else if (this.#waiting.length > FAR_BEHIND && !this.showing.hold) this.skip();
  }

  /** Pass over all that may be skipped, or else go on from a frame that is held. */
  skip() {
    if (this.showing && !this.showing.is_timed) this.#next(!this.showing.hold);
  }

  clear() {
    clearTimeout(this.#timer);
    this.#waiting = [];
    this.showing = undefined;
  }

  /** @param {boolean} isSkipping */
  #next(isSkipping) {
    clearTimeout(this.#timer);
    for (let frame = this.#waiting.shift(); frame; frame = this.#waiting.shift()) {
      const seconds = frame.seconds + (isStill() ? 0 : SECONDS[frame.motion]);
      const stays = frame.hold !== "" || frame.is_timed || (seconds > 0 && !isSkipping);
      this.showing = frame;
      this.#show(frame, !stays);
      if (stays && !frame.hold) this.#timer = setTimeout(() => this.#next(false), 1000 * seconds);
      if (stays) return;
    }
    this.showing = undefined;
    this.#finish();
  }
}

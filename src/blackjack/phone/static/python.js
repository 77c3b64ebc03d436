/** The worker that Python runs in, made to look like a server. */

/**
 * @typedef {{seed: string, cards: string, saves: boolean}} Setup
 * @typedef {{begin: (how: ResponseInit) => void, add: (part: Uint8Array<ArrayBuffer>) => void, end: () => void}} Reply
 */

const NO_BODY = 204;

export class Python {
  // Its name is all that a worker knows from the start.
  #worker = new Worker(new URL("worker.js", import.meta.url), {
    type: "module",
    name: JSON.stringify({
      platform: navigator.platform,
      maxTouchPoints: navigator.maxTouchPoints,
    }),
  });
  /** Whether it may have the saved files, which no other tab can have meanwhile. */
  holdsFiles = true;
  /** @type {Map<number, Reply>} */
  #replies = new Map();
  #asked = 0;
  /** @type {(isSaved: boolean) => void} */
  #onStarted = () => {};

  /**
   * @param {(fetched: number, needed: number) => void} onProgress
   * @param {(why: string) => void} onFailure
   */
  constructor(onProgress, onFailure) {
    this.#worker.addEventListener("error", () => onFailure("The game could not be started."));
    this.#worker.addEventListener("message", ({ data }) => {
      const reply = this.#replies.get(data.number);
      if (data.kind === "progress") onProgress(data.fetched, data.needed);
      if (data.kind === "started") this.#onStarted(data.isSaved);
      if (data.kind === "holding") this.holdsFiles = data.isHolding;
      if (data.kind === "failed") onFailure(data.why);
      if (data.kind === "begin") reply?.begin(data);
      if (data.kind === "add") reply?.add(data.part);
      if (data.kind === "end" && this.#replies.delete(data.number)) reply?.end();
    });
  }

  /**
   * @param {Setup} setup
   * @returns {Promise<boolean>} Whether progress is saved.
   */
  start(setup) {
    this.#worker.postMessage({ kind: "start", ...setup });
    return new Promise((started) => {
      this.#onStarted = started;
    });
  }

  /** @param {boolean} isHidden */
  setHidden(isHidden) {
    this.#worker.postMessage({ kind: "sight", isHidden });
  }

  stop() {
    this.#replies.clear();
    this.#worker.terminate();
  }

  /**
   * As `fetch`, but it follows no redirect.
   * @param {string} path
   * @param {RequestInit} [how]
   * @returns {Promise<Response>}
   */
  ask(path, how = {}) {
    /** @type {Uint8Array<ArrayBuffer>[]} */
    const parts = [];
    /** @type {ResponseInit} */
    let head = { status: 500 };
    return new Promise((answered) => {
      this.#send(path, how, {
        begin: (given) => {
          head = given;
        },
        add: (part) => parts.push(part),
        end: () => answered(new Response(head.status === NO_BODY ? null : new Blob(parts), head)),
      });
    });
  }

  /**
   * As an `EventSource`. Each part that Python sends is one whole event.
   * @param {string} path
   */
  listen(path) {
    const events = new EventTarget();
    const number = this.#send(
      path,
      {},
      {
        begin: () => {},
        add: (part) => {
          const text = new TextDecoder().decode(part);
          const [, kind = "message", data] = /^(?:event: (\w+)\n)?data:(.*)/s.exec(text) ?? [];
          if (data !== undefined) events.dispatchEvent(new MessageEvent(kind, { data }));
        },
        end: () => events.dispatchEvent(new Event("error")),
      },
    );
    const close = () => {
      this.#replies.delete(number);
      this.#worker.postMessage({ kind: "hang up", number });
    };
    return Object.assign(events, { close });
  }

  /**
   * @param {string} path
   * @param {RequestInit} how
   * @param {Reply} reply
   */
  #send(path, { method = "GET", body, headers }, reply) {
    const number = ++this.#asked;
    const accept = new Headers(headers).get("Accept") ?? "";
    const bytes = body instanceof ArrayBuffer ? body : new TextEncoder().encode(`${body ?? ""}`);
    this.#replies.set(number, reply);
    this.#worker.postMessage({ kind: "ask", number, method, path, accept, bytes });
    return number;
  }
}

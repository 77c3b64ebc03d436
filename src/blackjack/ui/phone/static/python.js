/** The worker that Python runs in, made to look like a server. */

/**
 * @typedef {{seed: string, cards: string, saves: boolean}} Setup
 * @typedef {{begin: (how: ResponseInit) => void, add: (part: Uint8Array<ArrayBuffer>) => void, end: () => void}} Reply
 */

const NO_BODY = 204;

const HELPER_LINGERS = 10_000;

/** @param {string} script */
function newWorker(script) {
  const { platform, maxTouchPoints } = navigator;
  // Its name is all that a worker knows from the start.
  const name = JSON.stringify({ platform, maxTouchPoints });
  return new Worker(new URL(script, import.meta.url), { type: "module", name });
}

/** The worker that simulates. It takes much memory, so it lives only while a page uses it. */
class Helper {
  /** @type {Worker | null} */
  #worker = null;
  #unanswered = 0;
  #ending = 0;
  #onMessage;

  /** @param {(data: any) => void} onMessage */
  constructor(onMessage) {
    this.#onMessage = onMessage;
  }

  /** @param {Uint8Array} work */
  ask(work) {
    clearTimeout(this.#ending);
    this.#worker ??= this.#start();
    this.#unanswered++;
    this.#worker.postMessage({ work });
  }

  /** Unless the next page needs it too. */
  endSoon() {
    clearTimeout(this.#ending);
    const end = () => (this.#unanswered ? this.endSoon() : this.end());
    this.#ending = setTimeout(end, HELPER_LINGERS);
  }

  end() {
    this.#worker?.terminate();
    this.#worker = null;
  }

  #start() {
    const worker = newWorker("helper.js");
    const why = "The simulator could not be started.";
    worker.addEventListener("error", () => this.#onMessage({ kind: "failed", why }));
    worker.addEventListener("message", ({ data }) => {
      if (data.kind === "simulated") this.#unanswered--;
      this.#onMessage(data);
    });
    return worker;
  }
}

export class Python {
  #worker = newWorker("worker.js");
  #helper;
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
    this.#helper = new Helper((data) => {
      if (data.kind === "simulated") this.#worker.postMessage(data);
      if (data.kind === "failed") onFailure(data.why);
    });
    this.#worker.addEventListener("error", () => onFailure("The game could not be started."));
    this.#worker.addEventListener("message", ({ data }) => {
      const reply = this.#replies.get(data.number);
      if (data.kind === "progress") onProgress(data.fetched, data.needed);
      if (data.kind === "started") this.#onStarted(data.isSaved);
      if (data.kind === "holding") this.holdsFiles = data.isHolding;
      if (data.kind === "failed") onFailure(data.why);
      if (data.kind === "simulate") this.#helper.ask(data.work);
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
    this.#helper.end();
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
    if (accept === "text/html") this.#helper.endSoon();
    this.#replies.set(number, reply);
    this.#worker.postMessage({ kind: "ask", number, method, path, accept, bytes });
    return number;
  }
}

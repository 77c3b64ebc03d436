/** Drawing what the server sends. All HTML is the server's own, with every name in it escaped. */

import { redraw, shuffle } from "./cards.js";
import { all, byId } from "./dom.js";
import { entryForm, keepingAnswer } from "./entry.js";

const LINES_KEPT = 40;
/** @type {Record<string, string>} */
let drawn = {};
let clock = 0;

/** The page is going. */
export function forgetDrawn() {
  drawn = {};
  clearTimeout(clock);
}

/**
 * @param {string} name
 * @param {string | undefined} html
 * @param {boolean} moves
 */
function draw(name, html, moves = true) {
  if (html === undefined || drawn[name] === html) return;
  const isFirst = drawn[name] === undefined;
  drawn[name] = html;
  if (name === "felt") redraw(byId(name), html, moves && !isFirst);
  else byId(name).innerHTML = html;
  if (name === "talk") byId(name).scrollTop = 0;
}

/**
 * @param {import("./playback.js").Frame} frame
 * @param {boolean} isSkipped
 * @param {Record<string, string>} regions As they will be at the end.
 */
export function showFrame(frame, isSkipped, regions) {
  say(frame.said);
  if (frame.page) openPage(frame.page);
  if (frame.felt) {
    drawn.felt ??= "";
    draw("felt", frame.felt, !isSkipped);
  }
  if (isSkipped) return;
  if (frame.motion === "shuffled") shuffle();
  setMode(frame.hold ? "holding" : "dealing");
  if (frame.hold) {
    draw("talk", frame.talk);
    draw("bar", regions.bar);
    for (const button of all(byId("hold"), "button", HTMLButtonElement)) {
      button.textContent = frame.hold;
      button.focus();
    }
  }
}

/**
 * @param {Record<string, string>} regions
 * @param {boolean} isNewTurn
 */
export function showState(regions, isNewTurn) {
  const focused = document.activeElement;
  const command = focused instanceof HTMLElement ? focused.dataset.command : undefined;
  setMode("asking");
  const drawAll = () => {
    for (const [name, html] of Object.entries(regions)) draw(name, html);
  };
  if (isNewTurn) {
    drawAll();
    if (!entryForm()?.matches(".bet")) entryForm()?.reset(); // a refused bet stays, to be mended
    if (focused instanceof HTMLInputElement) focused.select();
  } else {
    keepingAnswer(drawAll);
  }
  if (!focused?.isConnected || focused.closest("#hold")) {
    const again = all(document, "[data-command]", HTMLElement).find(
      (b) => b.dataset.command === command,
    );
    (again ?? byId("controls")).focus();
  }
}

/** @param {"dealing" | "holding" | "asking"} mode */
function setMode(mode) {
  byId("stage").className = mode;
  byId("hold").hidden = mode !== "holding";
}

/** @param {string} html */
function openPage(html) {
  const [reading] = all(document, "#reading", HTMLDialogElement);
  byId("read").innerHTML = html;
  if (!reading?.open) reading?.showModal();
  byId("read").scrollTop = 0;
  byId("read").querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
}

/** @param {string} words For a screen reader. */
export function say(words) {
  if (!words) return;
  const log = byId("said");
  log.appendChild(document.createElement("p")).textContent = words;
  if (log.children.length > LINES_KEPT) log.firstElementChild?.remove();
}

/** @param {string} words */
export function showTrouble(words) {
  if (byId("trouble").textContent !== words) byId("trouble").textContent = words;
}

/** @param {number | null} seconds */
export function showClock(seconds) {
  clearTimeout(clock);
  byId("clock").hidden = seconds === null || seconds > 15;
  if (seconds === null) return;
  byId("clock").textContent = `${seconds} s`;
  if (seconds > 0) clock = setTimeout(() => showClock(seconds - 1), 1000);
}

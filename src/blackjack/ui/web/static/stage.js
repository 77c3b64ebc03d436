/** The page of any activity. It shows what it is sent, passes on commands, and decides nothing. */

import { all, byId, fieldsOf } from "./dom.js";
import { choose, entryForm, press, showTotal, step, takesKey } from "./entry.js";
import { Line } from "./line.js";
import { keysAreOff } from "./memory.js";
import { Playback } from "./playback.js";
import { forgetDrawn, say, showClock, showFrame, showState, showTrouble } from "./view.js";

/** A second tap within so many milliseconds and pixels is the same tap. */
const DOUBLE_TAP = { time: 350, distance: 40 };
/** Going on from bare cards, as in the timed deck, where fast taps are the point. */
const RACE = '.table:has(.loose):not(:has(.paper)) ~ #controls [data-command=""]';
/** @type {HTMLElement} */
let stage;
/** @type {Line} */
let line;
/** @type {Record<string, string>} */
let regions = {};
let latestTurn = "";
let shownTurn = "";
let question = "";
let isWaiting = true;
let isUnasked = false;
/** @type {MouseEvent | undefined} */
let lastTap;

const playback = new Playback((frame, isSkipped) => showFrame(frame, isSkipped, regions), finish);

// What the server does

/** @param {import("./line.js").Update} update */
function onUpdate(update) {
  // If another page has answered, what the held frame led to is gone.
  if (playback.showing?.hold && update.turn !== latestTurn && !isUnasked) playback.clear();
  isUnasked = update.is_waiting;
  Object.assign(regions, update.regions);
  latestTurn = update.turn;
  question = update.said || question;
  showTrouble("");
  byId("way-out").hidden = true;
  showClock(update.seconds_left);
  setWaiting(false);
  playback.add(update.frames);
}

function finish() {
  showState(regions, shownTurn !== latestTurn);
  shownTurn = latestTurn;
  say(question);
  question = "";
  showTotal();
  // So that a reload shows the same ending, and does not start again.
  const [ending] = all(stage, "[data-address]", HTMLElement);
  if (ending?.dataset.address) line.rename(ending.dataset.address);
}

/** @param {string} words */
function onTrouble(words) {
  showTrouble(words);
  setWaiting(true);
}

function onLate() {
  byId("late").hidden = false;
}

function onUnreadable() {
  byId("way-out").hidden = false;
}

/** @param {boolean} waits */
function setWaiting(waits) {
  isWaiting = waits;
  stage.setAttribute("aria-busy", String(waits && !byId("trouble").textContent));
}

// What the user does

/** @param {URLSearchParams} fields */
function send(fields) {
  if (isWaiting && !line.isCutOff) return;
  setWaiting(true);
  byId("late").hidden = true;
  fields.set("turn", shownTurn);
  line.send(fields);
}

/** @param {MouseEvent} event */
function isSecondTap(event) {
  if (event.detail === 0) return false; // it came from a key
  if (!playback.showing && stage.querySelector(RACE)) return false;
  const isSecond =
    lastTap !== undefined &&
    event.timeStamp - lastTap.timeStamp < DOUBLE_TAP.time &&
    Math.hypot(event.x - lastTap.x, event.y - lastTap.y) < DOUBLE_TAP.distance;
  if (!isSecond) lastTap = event;
  return isSecond;
}

/** @param {MouseEvent} event */
function onClick(event) {
  if (!(event.target instanceof Element) || event.target.closest("dialog")) return;
  const button = event.target.closest("button");
  const command = button?.dataset.command;
  // Until iOS 18.3, Safari does not close a popover at a tap outside it.
  if (!event.target.closest("#asides")) {
    for (const menu of all(stage, ":popover-open", HTMLElement)) menu.hidePopover();
  }
  if (line.isPaused) {
    line.open();
  } else if (button?.matches("[data-toggles-keys]")) {
    keysAreOff.set(document.body.classList.toggle("keys-off"));
  } else if (button?.matches("form [type=button]")) {
    press(button);
    if (event.detail) byId("controls").focus(); // or Enter would press it again, and not deal
    showTotal();
  } else if (button?.matches("[popovertarget]")) {
    return;
  } else if (isSecondTap(event)) {
    event.preventDefault();
  } else if (button?.closest("#asides") && command !== undefined) {
    if (byId("more").matches(":popover-open")) byId("more").hidePopover();
    if (command === "quit") playback.clear();
    else if (!playback.showing?.hold) playback.skip();
    send(new URLSearchParams({ command }));
  } else if (playback.showing) {
    if (button || !playback.showing.hold) playback.skip();
  } else if (command !== undefined) {
    send(new URLSearchParams({ command }));
  }
}

/** @param {SubmitEvent} event */
function onSubmit(event) {
  const form = entryForm();
  if (!form || event.target !== form) return;
  event.preventDefault();
  if (!playback.showing) send(fieldsOf(form));
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const key = event.key.toLowerCase();
  const isPressing = key === "enter" || key === " ";
  const target = event.target instanceof Element ? event.target : document.body;
  if (event.ctrlKey || event.metaKey || event.altKey || key === "tab" || key === "shift") return;
  if (event.repeat && isPressing) event.preventDefault();
  if (target.closest("dialog[open]") || (isPressing && target.closest("a, button, select"))) return;
  if (document.body.matches(".keys-off") || (event.repeat && !key.startsWith("arrow"))) return;
  if (playback.showing && !target.closest("#asides") && !isAside(key) && !skips(key)) return;
  if (takesKey(key)) return;
  if ((key === "arrowup" || key === "arrowdown") && !target.closest("select, #talk, .sheet")) {
    if (step(key === "arrowup")) event.preventDefault();
    showTotal();
    return;
  }
  const button = buttonFor(isPressing ? "enter" : key);
  if (button) {
    event.preventDefault();
    button.click();
  }
}

/**
 * Any key skips the dealing. A move's key then counts too, unless it skipped other players.
 * @param {string} key
 * @returns {boolean} Whether it counts.
 */
function skips(key) {
  const isHasty =
    playback.hasPauses || playback.showing?.hold || ["enter", " ", "y", "n"].includes(key);
  playback.skip();
  return !isHasty && !playback.showing;
}

/** @param {string} key */
function buttonFor(key) {
  return all(stage, "[data-key]", HTMLElement).find((button) => button.dataset.key === key);
}

/** @param {string} key */
function isAside(key) {
  return key !== "?" && Boolean(buttonFor(key)?.closest("#asides"));
}

/** A page that nobody sees holds no line, and shows what it missed when it is seen again. */
function onVisibility() {
  if (document.hidden) stop();
  else line.open();
}

function stop() {
  line.leave();
  playback.clear();
  setWaiting(true);
}

/** @param {AbortSignal} signal For when the page goes. */
export function start(signal) {
  stage = byId("stage");
  line = new Line({ onUpdate, onTrouble, onLate, onUnreadable, seenTurn: () => shownTurn }, signal);
  regions = {};
  latestTurn = shownTurn = question = "";
  isWaiting = true;
  document.body.classList.toggle("keys-off", keysAreOff.get());
  stage.addEventListener("click", onClick);
  stage.addEventListener("input", showTotal);
  stage.addEventListener("submit", onSubmit);
  stage.addEventListener("focusin", (event) => choose(event.target));
  document.addEventListener("keydown", onKey, { signal });
  document.addEventListener("visibilitychange", onVisibility, { signal });
  window.addEventListener("pagehide", () => line.leave(), { signal });
  window.addEventListener("pageshow", (event) => event.persisted && onVisibility(), { signal });
  window.addEventListener("online", onVisibility, { signal });
  signal.addEventListener("abort", () => {
    stop();
    forgetDrawn();
  });
  onVisibility();
}

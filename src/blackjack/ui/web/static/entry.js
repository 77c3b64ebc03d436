/** Filling in a bet or a number, by chips, the keypad or the keyboard. The server judges it. */

import { toss } from "./cards.js";
import { all, byId } from "./dom.js";

/** Someone who has typed a bet such as 2x15 means just one box by 15, as in the terminal. */
let typesWholeBets = false;

export function entryForm() {
  return all(byId("controls"), "form", HTMLFormElement)[0];
}

/** The field that chips and keys go to. */
function chosenField() {
  return all(byId("controls"), "[data-chosen]", HTMLInputElement)[0];
}

/** @param {EventTarget | null} target */
export function choose(target) {
  if (!(target instanceof HTMLInputElement) || !target.closest("#controls")) return;
  chosenField()?.removeAttribute("data-chosen");
  target.setAttribute("data-chosen", "");
}

/** @param {HTMLElement} button A chip, or a key of the keypad. */
export function press(button) {
  const field = chosenField();
  if (!field) return;
  const { chip, types, clear, erase } = button.dataset;
  if (chip) {
    field.value = String((Number(field.value) || 0) + Number(chip));
    toss(button, field);
  }
  if (types) field.value += types;
  if (clear !== undefined) field.value = "0";
  if (erase !== undefined) field.value = field.value.slice(0, -1);
}

/**
 * @param {string} key
 * @returns {boolean} Whether it belongs in the field, which then has the focus.
 */
export function takesKey(key) {
  const field = chosenField();
  const isItsOwn =
    key.length === 1 ? entryForm()?.dataset.characters?.includes(key) : key === "backspace";
  if (!field || !isItsOwn) return false;
  if (field.matches(".bet [name=command]")) {
    typesWholeBets ||= key === "x" || key === "+";
    if (typesWholeBets) clearBoxesAndSides();
  }
  if (document.activeElement !== field) {
    field.focus();
    if (field.value === field.defaultValue) field.select(); // what is typed replaces the suggestion
  }
  return true;
}

function clearBoxesAndSides() {
  for (const side of all(byId("controls"), "[name=side]", HTMLInputElement)) side.value = "0";
  for (const boxes of all(byId("controls"), "select", HTMLSelectElement)) boxes.value = "1";
}

/**
 * Go to the next round amount.
 * @param {boolean} isUp
 * @returns {boolean} Whether there are any.
 */
export function step(isUp) {
  const field = chosenField();
  const steps = entryForm()?.dataset.steps?.split(" ").map(Number);
  if (!field || !steps) return false;
  const now = Number(field.value) || 0;
  const next = isUp ? steps.find((each) => each > now) : steps.findLast((each) => each < now);
  field.value = String(next ?? now);
  field.select();
  return true;
}

/**
 * Keep what is filled in through a redrawing, as when a friend sits down.
 * @param {() => void} redraw
 */
export function keepingAnswer(redraw) {
  const fields = () => [
    ...all(byId("controls"), "input", HTMLInputElement),
    ...all(byId("controls"), "select", HTMLSelectElement),
  ];
  const values = fields().map((field) => field.value);
  redraw();
  fields().forEach((field, number) => {
    const suggested = field.value;
    field.value = values[number] ?? suggested;
    if (field.value !== values[number]) field.value = suggested;
  });
}

/** Put all that a bet comes to on its button, so that it is seen before the deal. */
export function showTotal() {
  const form = entryForm();
  if (!form?.matches(".bet")) return;
  const fields = new FormData(form);
  const typed = String(fields.get("command")).toLowerCase().replace(/[$,]/g, "");
  const [stakes = "", boxes = fields.get("boxes")] = typed.split("x").reverse();
  const parts = typed.includes("+") ? stakes.split("+") : [stakes, ...fields.getAll("side")];
  const inAll = Number(boxes) * Number(form.dataset.boxesABet);
  const total = inAll * parts.map(Number).reduce((sum, part) => sum + part, 0);
  for (const output of all(form, "output", HTMLOutputElement)) {
    output.value = total ? ` for ${total.toLocaleString("en")}` : "";
  }
}

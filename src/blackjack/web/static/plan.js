/** A plan: its figures follow the sliders, and go on sharpening while the page is open. */

import { all, byId, fieldsOf, report, sleep } from "./dom.js";
import { saveFile } from "./files.js";
import { post } from "./site.js";

const SECONDS_A_LOOK = 0.2;
/** @type {Set<string>} The signs that the other fields have yet to follow. */
const typed = new Set();

/** @param {HTMLFormElement} form */
function filledIn(form) {
  const fields = fieldsOf(form);
  for (const name of typed) fields.append("typed", name);
  return fields;
}

/** @param {Element} slider */
function partsOf(slider) {
  const [field, range] = all(slider, "input", HTMLInputElement);
  if (!field || !range) throw new Error("A slider lacks a part.");
  return { field, range, steps: range.dataset.steps?.split(" ").map(Number) ?? [] };
}

/** @param {HTMLFormElement} form */
function placeSliders(form) {
  for (const slider of form.querySelectorAll(".slider")) {
    const { field, range, steps } = partsOf(slider);
    const value = Number(field.value.replaceAll(",", ""));
    range.value = String(steps.findLastIndex((step) => step <= value));
  }
}

/**
 * One question is out at a time, so a slider that is dragged builds up no queue.
 * @param {HTMLFormElement} form
 * @param {AbortSignal} signal
 */
function follow(form, signal) {
  let isAsking = false;
  let isStale = false;
  let wake = () => {};

  async function look() {
    const answer = await post("/plan/figures", filledIn(form));
    if (signal.aborted) return false;
    byId("trouble").textContent = answer.trouble ?? "";
    for (const place of all(form, "[data-figures]", HTMLElement)) {
      place.setAttribute("aria-busy", String(Boolean(answer.trouble)));
      if (answer.parts) place.innerHTML = answer.parts[place.dataset.figures ?? ""] ?? "";
    }
    if (answer.fields && typed.size && !isStale) {
      typed.clear();
      for (const field of all(form, "[name]", HTMLInputElement)) {
        field.value = answer.fields[field.name] ?? field.value;
      }
      placeSliders(form);
    }
    return !(answer.trouble || answer.is_sharp);
  }

  async function ask() {
    isStale = true;
    wake();
    if (isAsking) return;
    isAsking = true;
    for (let goesOn = true; (goesOn || isStale) && !signal.aborted; ) {
      isStale = false;
      goesOn = await look();
      if (isStale) continue;
      await new Promise((resolve) => {
        const done = () => resolve(null);
        wake = done;
        sleep(SECONDS_A_LOOK).then(done);
      });
    }
    isAsking = false;
  }

  form.addEventListener("input", ({ target }) => {
    const slider = target instanceof HTMLElement && target.closest(".slider");
    if (slider) {
      const { field, range, steps } = partsOf(slider);
      if (target === range) field.value = String(steps[range.valueAsNumber]);
      placeSliders(form);
    }
    if (!(target instanceof HTMLInputElement && target.name.startsWith("sign"))) ask();
  });
  form.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement && target.name.startsWith("sign")) {
      typed.add(target.name);
      ask();
    }
  });
  placeSliders(form);
  ask();
}

/** @param {AbortSignal} signal For when the page goes. */
export function start(signal) {
  const [form] = all(document, "#plan", HTMLFormElement);
  const news = byId("news");
  byId("card").addEventListener("click", async () => {
    report(news, "", "Working it out. That takes a few seconds.");
    report(news, await saveFile("/plan/card"));
  });
  if (!form) return;
  follow(form, signal);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("click", async ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    const answer = await post(`/plan/save?game=${target.value}`, filledIn(form));
    report(news, answer.trouble, "Saved. The drills and the coach now go by it.");
    if (answer.html) byId("saved").innerHTML = answer.html;
    news.scrollIntoView({ block: "center" });
  });
}

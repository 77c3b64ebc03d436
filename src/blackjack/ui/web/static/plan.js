/** A plan: its figures follow the sliders, and go on sharpening while the page is open. */

import { all, byId, fieldsOf, report } from "./dom.js";
import { saveFile } from "./files.js";
import { post } from "./site.js";

/** @param {Element} slider */
function partsOf(slider) {
  const [field, range] = all(slider, "input", HTMLInputElement);
  if (!field || !range) throw new Error("A slider lacks a part.");
  return { field, range, steps: range.dataset.steps?.split(" ").map(Number) ?? [] };
}

/**
 * A slider with no number, such as no maximum, is at its top.
 * @param {HTMLFormElement} form
 */
function placeSliders(form) {
  for (const slider of form.querySelectorAll(".slider")) {
    const { field, range, steps } = partsOf(slider);
    const value = Number((field.value || field.placeholder).replaceAll(",", ""));
    range.value = String(steps.findLastIndex((step) => !(step > value)));
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {any} answer
 */
function show(form, answer) {
  byId("trouble").textContent = answer.trouble ?? "";
  for (const place of all(form, "[data-figures]", HTMLElement)) {
    place.setAttribute("aria-busy", String(Boolean(answer.trouble)));
    if (answer.parts) place.innerHTML = answer.parts[place.dataset.figures ?? ""] ?? "";
  }
  const lines = /** @type {string[]} */ (answer.headlines ?? []);
  const item = (/** @type {string} */ textContent) =>
    Object.assign(document.createElement("li"), { textContent });
  byId("headlines").replaceChildren(...lines.map(item));
  for (const field of all(form, "[name]", HTMLInputElement)) {
    field.placeholder = answer.fields?.[field.name] ?? field.placeholder;
  }
  placeSliders(form);
}

/**
 * One question is out at a time, so a slider that is dragged builds up no queue.
 * @param {HTMLFormElement} form
 * @param {AbortSignal} signal
 */
function follow(form, signal) {
  let isAsking = false;
  let isStale = false;

  async function ask() {
    isStale = true;
    byId("headlines").setAttribute("aria-busy", "true");
    if (isAsking) return;
    isAsking = true;
    for (let goesOn = true; goesOn || isStale; ) {
      isStale = false;
      const answer = await post("/plan/figures", fieldsOf(form));
      if (signal.aborted) return;
      show(form, answer);
      goesOn = !(answer.trouble || answer.is_sharp);
    }
    byId("headlines").setAttribute("aria-busy", "false");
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
    if (!(target instanceof HTMLInputElement && target.name.startsWith("sign"))) return;
    // What the new sign says must not be overruled by what was set for the old one.
    const game = target.closest("section") ?? form;
    for (const field of all(game, ".slider [name]", HTMLInputElement)) field.value = "";
    ask();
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
    report(news, "", "Dealing the rest of its rounds, to save it.");
    news.scrollIntoView({ block: "center" });
    const answer = await post(`/plan/save?game=${target.value}`, fieldsOf(form));
    if (signal.aborted) return;
    report(news, answer.trouble, "Saved. The drills and the coach now go by it.");
    if (answer.html) byId("saved").innerHTML = answer.html;
  });
}

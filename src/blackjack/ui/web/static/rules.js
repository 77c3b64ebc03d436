/** Your table: the house edge, the chart and the trip follow the form as it is filled in. */

import { all, byId, fieldsOf, sleep } from "./dom.js";
import { saveFile } from "./files.js";
import { site, UNREACHABLE } from "./site.js";

/** @typedef {{html?: string, edge?: string, said?: string, game?: string, notice?: string, trouble?: string}} Answer */

const GONE = "The game cannot be reached. Trying again.";
const NOT_YET = 202;
/** @type {Record<string, number>} The number of the latest question about each part. */
const latest = {};
/** @type {Record<string, Promise<unknown>>} One is out at a time, so typing builds up no queue. */
const underWay = {};

/** @type {Set<string>} The fields that were changed here. Only those are saved. */
let changed = new Set([""]);
/** @type {AbortSignal} */
let pageGoes;

function filledIn() {
  const forms = all(document, "#table, #trip", HTMLFormElement);
  return new URLSearchParams(forms.flatMap((form) => [...fieldsOf(form)]));
}

/**
 * @param {string} path
 * @param {string} sign
 * @returns {Promise<Answer | null>} Null if it is not worked out yet.
 */
async function ask(path, sign = "") {
  const body = filledIn();
  for (const name of changed) body.append("changed", name);
  body.set("sign", sign);
  try {
    const response = await site.ask(path, { method: "POST", body });
    return response.status === NOT_YET ? null : await response.json();
  } catch {
    return { trouble: GONE };
  }
}

/**
 * Ask until there is an answer, unless the form changes first.
 * @param {string} part
 * @param {string} path
 * @param {(answer: Answer) => void} show
 */
async function follow(part, path, show) {
  const number = (latest[part] ?? 0) + 1;
  latest[part] = number;
  byId(part).setAttribute("aria-busy", "true");
  const signal = pageGoes;
  const isWanted = () => latest[part] === number && !signal.aborted;
  await sleep(0.15);
  await underWay[part];
  while (isWanted()) {
    const asking = ask(path);
    underWay[part] = asking;
    const answer = await asking;
    if (!answer || !isWanted()) continue;
    show(answer);
    if (answer.html) byId(part).innerHTML = answer.html;
    if (answer.trouble !== GONE) {
      byId(part).setAttribute("aria-busy", String(part === "chart" && !answer.html));
      return;
    }
    await sleep(2);
  }
}

function followTable() {
  follow("chart", "/rules/chart", (answer) => {
    byId("edge").textContent = answer.edge ?? "";
    byId("about").textContent = answer.trouble ?? "by the best chart";
    byId("about").className = answer.trouble ? "bad" : "";
  });
}

function followIndices() {
  if (!byId("counter").hasAttribute("open")) return;
  follow("indices", "/rules/indices", (answer) => {
    byId("indices").textContent = answer.trouble ?? "";
  });
}

function followTrip() {
  if (!byId("trip-cost").hasAttribute("open")) return;
  follow("cost", "/rules/trip", (answer) => {
    byId("cost").textContent = answer.trouble ?? "";
  });
}

function followAll() {
  followTable();
  followIndices();
  followTrip();
}

/**
 * Send the form with its sign, and show the fields as they come back.
 * @param {string} path
 * @returns {Promise<string>} What was wrong, if anything.
 */
async function send(path) {
  const [sign] = all(document, "[name=sign]", HTMLInputElement);
  const answer = (await ask(path, sign?.value)) ?? {};
  if (answer.trouble === GONE) return UNREACHABLE;
  if (!sign?.isConnected) return "";
  if (!answer.html) return answer.trouble ?? "";
  const unfolded = all(byId("table"), "details[open]", HTMLElement);
  byId("table").innerHTML = answer.html;
  for (const { id } of unfolded) byId(id).toggleAttribute("open", true);
  for (const link of all(document, ".games [data-game]", HTMLElement)) {
    link.ariaCurrent = link.dataset.game === answer.game ? "true" : null;
  }
  byId("misread").textContent = "";
  byId("notice").textContent = answer.notice ?? "";
  sign.value = "";
  followAll();
  return "";
}

/**
 * @param {string} news It stays until the form is next changed.
 * @param {boolean} isBad
 */
function tell(news, isBad = false) {
  byId("news").textContent = news;
  byId("news").className = isBad ? "bad" : "";
}

/** @param {SubmitEvent} event */
async function save(event) {
  event.preventDefault();
  const signal = pageGoes;
  const trouble = await send("/rules/save");
  if (signal.aborted) return;
  tell(trouble ? `Not saved. ${trouble}` : "Saved.", Boolean(trouble));
  if (trouble) return;
  changed = new Set([""]);
  site.rename("/rules");
  if (event.submitter?.matches("[value=play]")) site.go("/table");
}

/** @param {MouseEvent} event */
async function keepChart(event) {
  if (!(event.target instanceof HTMLElement)) return;
  const { prints, saves } = event.target.dataset;
  if (prints !== undefined) print();
  if (!saves) return;
  const trouble = await saveFile(`/rules/card?as=${saves}`, { method: "POST", body: filledIn() });
  if (trouble) tell(trouble, true);
}

/** @param {MouseEvent} event */
function workOutExactly(event) {
  if (!(event.target instanceof Element && event.target.closest("#exact button"))) return;
  const said = byId("exact");
  said.textContent = "Working it out. On a phone that can take a minute.";
  ask("/rules/exact").then((answer) => {
    said.textContent = answer?.said ?? answer?.trouble ?? "";
  });
}

/** @param {AbortSignal} signal For when the page goes. */
export function start(signal) {
  pageGoes = signal;
  changed = new Set([""]);
  const misread = byId("misread");
  byId("table").addEventListener("input", (event) => {
    if (event.target instanceof Element) changed.add(event.target.getAttribute("name") ?? "");
    tell("");
    followAll();
  });
  byId("table").addEventListener("submit", (event) => save(/** @type {SubmitEvent} */ (event)));
  byId("sign").addEventListener("input", () => tell(""));
  byId("sign").addEventListener("submit", async (event) => {
    event.preventDefault();
    misread.textContent = await send("/rules/read");
  });
  byId("counter").addEventListener("toggle", followIndices);
  byId("trip-cost").addEventListener("toggle", followTrip);
  if (matchMedia("(min-width: 900px)").matches) {
    for (const id of ["best", "trip-cost"]) byId(id).toggleAttribute("open", true);
  } else {
    document.querySelector("details[open]")?.scrollIntoView();
  }
  byId("chart").addEventListener("click", workOutExactly);
  byId("keep").addEventListener("click", keepChart);
  byId("trip").addEventListener("input", followTrip);
  byId("trip").addEventListener("submit", (event) => event.preventDefault());
  window.addEventListener("pageshow", followAll, { signal });
  followAll();
}

/** Your table: the house edge, the chart and the trip follow the form as it is filled in. */

import { all, byId, fieldsOf, sleep } from "./dom.js";

/** @typedef {{html?: string, edge?: string, trouble?: string}} Answer */

const GONE = "The game cannot be reached. Trying again.";
const NOT_YET = 202;
const forms = all(document, "#table, #trip", HTMLFormElement);
/** @type {Record<string, number>} The number of the latest question about each part. */
const latest = {};

/**
 * @param {string} path
 * @returns {Promise<Answer | null>} Null if it is not worked out yet.
 */
async function ask(path) {
  const body = new URLSearchParams(forms.flatMap((form) => [...fieldsOf(form)]));
  try {
    const response = await fetch(path, { method: "POST", body });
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
  await sleep(0.15);
  while (latest[part] === number) {
    const answer = await ask(path);
    if (!answer || latest[part] !== number) continue;
    show(answer);
    if (answer.html) byId(part).innerHTML = answer.html;
    if (answer.trouble !== GONE) {
      byId(part).setAttribute("aria-busy", String(part === "chart" && !answer.html));
      return;
    }
    await sleep(2);
  }
}

/** @param {Answer} answer */
function tell(answer, otherwise = "by the best chart") {
  byId("news").textContent = answer.trouble ?? otherwise;
  byId("news").className = answer.trouble ? "bad" : "";
}

function followTable() {
  follow("chart", "/rules/chart", (answer) => {
    byId("edge").textContent = answer.edge ?? "";
    tell(answer);
  });
}

function followTrip() {
  follow("cost", "/rules/trip", (answer) => {
    byId("cost").textContent = answer.trouble ?? "";
  });
}

/** A bet that was not typed keeps up with the table's minimum. */
function followMinimum() {
  const [least] = all(document, "[name=min_bet]", HTMLInputElement);
  const [bet] = all(document, "[name=bet]", HTMLInputElement);
  if (least && bet && bet.value === bet.defaultValue) {
    bet.defaultValue = String(Math.max(Number(least.value) || 0, Number(bet.dataset.usual)));
  }
}

/** @param {SubmitEvent} event */
async function save(event) {
  event.preventDefault();
  const answer = (await ask("/rules/save")) ?? {};
  tell(
    answer.trouble === GONE ? { trouble: "Not saved: the game cannot be reached." } : answer,
    "Saved.",
  );
  if (answer.trouble) return;
  history.replaceState(null, "", "/rules");
  if (event.submitter?.matches("[value=play]")) location.assign("/table");
}

byId("table").addEventListener("input", () => {
  followMinimum();
  followTable();
  followTrip();
});
byId("table").addEventListener("submit", (event) => save(/** @type {SubmitEvent} */ (event)));
byId("trip").addEventListener("input", followTrip);
byId("trip").addEventListener("submit", (event) => event.preventDefault());
window.addEventListener("pageshow", () => {
  followTable();
  followTrip();
});

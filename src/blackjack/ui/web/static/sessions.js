/** The log of real sessions: adding one, removing one, and taking in a spreadsheet. */

import { all, byId, fieldsOf, report } from "./dom.js";
import { saveFile } from "./files.js";
import { post } from "./site.js";

export function start() {
  const [form] = all(document, "#session", HTMLFormElement);
  const [log, news] = [byId("log"), byId("news")];
  if (!form) return;

  /** @type {Change} */
  const change = async (place, path, body) => {
    form.inert = true;
    const answer = await post(path, body);
    form.inert = false;
    report(place, answer.trouble, answer.said);
    if (answer.trouble) return false;
    log.innerHTML = answer.html;
    for (const field of all(form, "[name=since]", HTMLInputElement)) field.value = answer.since;
    return true;
  };

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const fields = fieldsOf(form);
    fields.set("way", event.submitter?.getAttribute("value") ?? "");
    if (!(await change(news, "/sessions/add", fields))) return;
    for (const field of all(form, "[name=amount], [name=note]", HTMLInputElement)) field.value = "";
  });

  // Enter would press the first button, and so log a loss as a win.
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target instanceof HTMLInputElement) event.preventDefault();
  });

  log.addEventListener("click", async (event) => {
    if (!(event.target instanceof HTMLElement)) return;
    const { saves, removes } = event.target.dataset;
    if (saves) report(news, await saveFile(saves));
    if (removes && confirm(`${event.target.getAttribute("aria-label")}?`)) {
      await change(news, `/sessions/remove?id=${removes}`);
    }
  });

  const [chooser] = all(document, "#file", HTMLInputElement);
  const [reading] = all(document, "#reading", HTMLFormElement);
  if (chooser && reading) takeFiles(chooser, reading, change);
}

/**
 * Send a change to the log, say in a place how it went, and give whether it was made.
 * @typedef {(place: HTMLElement, path: string, body?: BodyInit) => Promise<boolean>} Change
 */

/**
 * A spreadsheet is shown as it is read, again after each choice, and added only when asked.
 * @param {HTMLInputElement} chooser
 * @param {HTMLFormElement} reading
 * @param {Change} change
 */
function takeFiles(chooser, reading, change) {
  const taken = byId("taken");
  /** @type {ArrayBuffer | undefined} Read once, so that what is added is what was shown. */
  let contents;

  async function preview() {
    const [how, focused] = [fieldsOf(reading), document.activeElement?.id ?? ""];
    reading.inert = true;
    const answer = await post(`/sessions/preview?${how}`, contents);
    reading.inert = false;
    report(taken, answer.trouble);
    reading.innerHTML = answer.html ?? "";
    document.getElementById(focused)?.focus();
  }

  chooser.addEventListener("change", async () => {
    contents = await chooser.files?.[0]?.arrayBuffer().catch(() => undefined);
    reading.replaceChildren();
    if (contents) preview();
  });

  reading.addEventListener("change", preview);

  reading.addEventListener("submit", async (event) => {
    event.preventDefault();
    const how = fieldsOf(reading);
    how.set("bet", all(document, "[name=bet]", HTMLInputElement)[0]?.value ?? "");
    if (!(await change(taken, `/sessions/import?${how}`, contents))) return;
    reading.replaceChildren();
    chooser.value = "";
  });
}

/** Home: the forecast comes once it is worked out, so that the page never waits for it. */

import { all, byId, report } from "./dom.js";
import { saveFile } from "./files.js";
import { post } from "./site.js";

/** @param {AbortSignal} signal For when the page goes. */
export async function start(signal) {
  document.getElementById("remind")?.addEventListener("click", async () => {
    const news = byId("news");
    report(news, await saveFile("/reminder"), "Open the file, to add it to your calendar.");
  });
  for (const place of all(document, "[data-asks]", HTMLElement)) {
    const answer = await post(place.dataset.asks ?? "");
    if (signal.aborted) return;
    if (answer.html) place.innerHTML = answer.html;
    else report(place, answer.trouble);
  }
}

/** A ranking that is not yet whole goes on while the page is open. */

import { all, byId } from "./dom.js";
import { post, site } from "./site.js";

/** @param {AbortSignal} signal For when the page goes. */
export async function start(signal) {
  const [ranking] = all(document, "#ranking[aria-busy=true]", HTMLElement);
  const path = `/rank/figures${site.here().search}`;
  while (ranking) {
    const answer = await post(path);
    if (signal.aborted) return;
    if (answer.html) ranking.innerHTML = answer.html;
    if (answer.trouble || answer.is_sharp) {
      ranking.setAttribute("aria-busy", "false");
      byId("dealing").textContent = answer.trouble ?? "";
      return;
    }
  }
}

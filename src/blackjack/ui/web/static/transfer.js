/** Saving the progress as a file, merging one once it has been looked at, and the backups. */

import { all, byId, report } from "./dom.js";
import { saveFile } from "./files.js";
import { post } from "./site.js";

export function start() {
  const [chooser] = all(document, "#file", HTMLInputElement);
  const [here, offer, refused] = [byId("here"), byId("offer"), byId("refused")];
  /** @type {ArrayBuffer | undefined} Read once, so that what is merged is what was shown. */
  let contents;
  /** The name that the offer in sight keeps the file's player apart by. */
  let apartAs = "";

  /** @param {string} words */
  function forget(words) {
    refused.textContent = words;
    offer.replaceChildren();
    if (chooser) chooser.value = "";
  }

  /**
   * @param {string} path
   * @param {ArrayBuffer} [body]
   */
  async function send(path, body) {
    refused.textContent = "";
    offer.textContent = "Working on it.";
    const answer = await post(path, body);
    if (answer.trouble) return forget(answer.trouble);
    if (answer.here) {
      here.innerHTML = answer.here;
      forget("");
    }
    offer.innerHTML = answer.html;
  }

  /**
   * @param {HTMLElement} within
   * @param {string} name
   */
  function chosen(within, name) {
    const field = within.querySelector(`[name=${name}]`);
    const hasValue = field instanceof HTMLInputElement || field instanceof HTMLSelectElement;
    return hasValue ? field.value : "";
  }

  function preview() {
    apartAs = chosen(offer, "as");
    send(`/transfer/offer?${new URLSearchParams({ as: apartAs })}`, contents);
  }

  function merge() {
    if (chosen(offer, "as") !== apartAs) return preview(); // a name was typed, and not yet shown
    const how = new URLSearchParams({ as: apartAs, player: chosen(offer, "player") });
    send(`/transfer/take?${how}`, contents);
  }

  chooser?.addEventListener("change", async () => {
    const file = chooser.files?.[0];
    if (!file) return;
    if (file.size > Number(chooser.dataset.most)) return forget(chooser.dataset.tooLarge ?? "");
    contents = await file.arrayBuffer().catch(() => undefined);
    if (!contents) return forget("That file cannot be read.");
    offer.replaceChildren();
    preview();
  });

  offer.addEventListener("submit", (event) => {
    event.preventDefault();
    preview();
  });

  here.addEventListener("change", () => {
    send(`/transfer/player?${new URLSearchParams({ player: chosen(here, "player") })}`);
  });

  document.querySelector("main")?.addEventListener("click", async (event) => {
    if (!(event.target instanceof HTMLElement)) return;
    const { saves, posts, asks, takes, cancels } = event.target.dataset;
    if (saves) report(byId("saved"), await saveFile(saves));
    if (posts && (!asks || confirm(asks))) {
      await send(posts);
      offer.scrollIntoView({ block: "center" });
    }
    if (cancels !== undefined) forget("");
    if (takes !== undefined) merge();
  });
}

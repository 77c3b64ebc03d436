/** Getting a file out of the game: by a phone's share sheet, or else as a download. */

import { site, troubleOf } from "./site.js";

const TAP_AGAIN = "The file is ready. Tap again to share it.";
/** @type {Map<string, File>} By path, one that took too long to make for the tap that asked. */
const ready = new Map();

/**
 * Have the browser save what the game answers. The document is told by a "filesaved" event.
 * @param {string} path
 * @param {RequestInit} [how]
 * @returns {Promise<string>} What was wrong, if anything.
 */
export async function saveFile(path, how) {
  let file = ready.get(path);
  const isSecondTap = ready.delete(path);
  if (!file) {
    const answer = await site.ask(path, how).catch(() => null);
    if (!answer?.ok) return troubleOf(answer);
    const name = answer.headers.get("Content-Disposition")?.split('"')[1] ?? "";
    file = new File([await answer.blob()], name, { type: typeOf(name) });
  }
  const refusal = await share(file);
  if (refusal === "AbortError") return ""; // the sheet was closed
  // On an iPhone's home screen, a tap allows sharing for 5 seconds, and a download may do nothing.
  if (refusal === "NotAllowedError" && "standalone" in navigator && !isSecondTap) {
    ready.set(path, file);
    setTimeout(() => ready.delete(path), 20_000);
    return TAP_AGAIN;
  }
  if (refusal) download(file);
  document.dispatchEvent(new CustomEvent("filesaved", { detail: path }));
  return "";
}

/** @param {string} name */
function typeOf(name) {
  if (name.endsWith(".ics")) return "text/calendar";
  if (name.endsWith(".csv")) return "text/csv";
  return name.endsWith(".html") ? "text/html" : "application/octet-stream";
}

/**
 * Chrome says that it can share any file, and then refuses all but a few kinds.
 * @param {File} file
 * @returns {Promise<string>} The name of the error, or "" if it was shared.
 */
async function share(file) {
  const files = { files: [file] };
  if (!matchMedia("(pointer: coarse)").matches || !navigator.canShare?.(files)) {
    return "NotSupportedError";
  }
  return navigator.share(files).then(
    () => "",
    (error) => error.name,
  );
}

/** @param {File} file */
function download(file) {
  const link = document.createElement("a");
  link.download = file.name;
  link.href = URL.createObjectURL(file);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

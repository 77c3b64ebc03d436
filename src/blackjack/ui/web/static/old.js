/** Tell a browser that lacks what the game needs. It is no module, so that any browser runs it. */
if (!("showPopover" in HTMLElement.prototype && CSS.supports("selector(:has(a))"))) {
  for (const notice of document.querySelectorAll("#too-old")) notice.removeAttribute("hidden");
}

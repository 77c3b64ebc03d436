/** What the browser keeps for us. Where it keeps nothing, it lasts as long as the page. */

/**
 * @template T
 * @param {string} name
 * @param {T} value Until one is set.
 */
function kept(name, value) {
  return {
    /** @returns {T} */
    get() {
      try {
        return JSON.parse(localStorage.getItem(name) ?? "");
      } catch {
        return value;
      }
    },
    /** @param {T} latest */
    set(latest) {
      value = latest;
      try {
        localStorage.setItem(name, JSON.stringify(latest));
      } catch {
        // Storage is turned off.
      }
    },
  };
}

export const keysAreOff = kept("keys-off", false);
export const knowsTheLaw = kept("knows-the-law", false);
/** How much progress there was when it was last saved as a file, or that was put off. */
export const backedUp = kept("backed-up", 0);
export const askedToInstall = kept("asked-to-install", 0);

/** What the browser keeps for us. Where it keeps nothing, the game goes on without. */

/**
 * @param {"localStorage" | "sessionStorage"} where
 * @param {string} name
 */
function flag(where, name) {
  return {
    get() {
      try {
        return window[where].getItem(name) === "true";
      } catch {
        return false;
      }
    },
    /** @param {boolean} value */
    set(value) {
      try {
        window[where].setItem(name, String(value));
      } catch {
        // Storage is turned off.
      }
    },
  };
}

export const wantsADeal = flag("sessionStorage", "deal");
export const keysAreOff = flag("localStorage", "keys-off");

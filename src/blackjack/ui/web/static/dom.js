/** Finding things in the page, with their types. */

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}.`);
  return found;
}

/**
 * @template {Element} T
 * @param {ParentNode} within
 * @param {string} selector
 * @param {new () => T} kind
 * @returns {T[]}
 */
export function all(within, selector, kind) {
  const found = [];
  for (const each of within.querySelectorAll(selector)) {
    if (each instanceof kind) found.push(each);
  }
  return found;
}

/** @param {HTMLFormElement} form */
export function fieldsOf(form) {
  const fields = new URLSearchParams();
  for (const [name, value] of new FormData(form)) fields.append(name, String(value));
  return fields;
}

/** @param {number} seconds */
export function sleep(seconds) {
  return new Promise((wake) => setTimeout(wake, 1000 * seconds));
}

/**
 * @param {HTMLElement} place
 * @param {string | undefined} trouble
 * @param {string} [news] For when there is no trouble.
 */
export function report(place, trouble, news = "") {
  place.textContent = trouble || news;
  place.className = trouble ? "bad" : "good";
}

/**
 * Act at a tap on any page of the app, since each has its own copy of a button.
 * @param {string} selector
 * @param {() => void} act
 */
export function onTap(selector, act) {
  document.addEventListener("click", (event) => {
    if (event.target instanceof Element && event.target.closest(selector)) act();
  });
}

/** The app's one document. It starts Python once, and shows each page that Python draws. */

import { all, byId, fieldsOf } from "./dom.js";
import { Python } from "./python.js";
import { site } from "./site.js";
import { keepUp, lookAfresh } from "./storing.js";
import { askForSafety, askToKeep, holdTheGame, showNotices } from "./upkeep.js";

const SEE_OTHER = 303;
const AS_A_PAGE = { Accept: "text/html" };
const root = document.documentElement;
const startingPage = document.body;
const startingStyles = stylesOf(document);
const python = new Python(showProgress, stop);
let pageGoes = new AbortController();
let latest = 0;

/** @param {Document} page */
function stylesOf(page) {
  const links = all(page, "link[rel=stylesheet]:not([media])", HTMLLinkElement);
  return links.map((link) => link.getAttribute("href"));
}

function here() {
  return new URL(`/${location.hash.replace(/^#\/*/, "")}`, location.origin);
}

/** @param {string} path */
function go(path) {
  const before = location.hash;
  location.hash = path;
  if (location.hash === before) show();
}

/** Draw the page that the address names. */
async function show() {
  const number = ++latest;
  const { pathname, search } = here();
  root.toggleAttribute("data-waiting", true);
  const answer = await python.ask(pathname + search, { headers: AS_A_PAGE });
  const onward = answer.headers.get("Location");
  if (number !== latest) return;
  if (onward) location.replace(`#${onward}`);
  else await draw(await answer.text(), number);
}

/**
 * @param {string} html
 * @param {number} number Of the request, which a later one overtakes.
 */
async function draw(html, number) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const name = page.body.dataset.script;
  const script = name && (await import(`./${name}.js`));
  if (number !== latest) return;
  document.title = page.title;
  swap(page.body, stylesOf(page));
  scrollTo(0, history.state?.top ?? 0);
  if (script) script.start(pageGoes.signal);
  lookAfresh();
  askForSafety();
}

/**
 * @param {HTMLElement} body
 * @param {(string | null)[]} styles
 */
function swap(body, styles) {
  pageGoes.abort();
  pageGoes = new AbortController();
  for (const link of all(document, "link[rel=stylesheet]:not(#own-style)", HTMLLinkElement)) {
    link.media = styles.includes(link.getAttribute("href")) ? "all" : "not all";
  }
  document.body = body;
  root.toggleAttribute("data-waiting", false);
}

/** @param {SubmitEvent} event */
async function onSubmit(event) {
  const form = event.target;
  if (event.defaultPrevented || !(form instanceof HTMLFormElement)) return;
  if (form.method === "dialog") return;
  event.preventDefault();
  const action = event.submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const path = action ? site.pathOf(action) : here().pathname + here().search;
  if (form.method === "get") return go(`${path}?${fieldsOf(form)}`);
  const number = ++latest;
  root.toggleAttribute("data-waiting", true);
  const answer = await python.ask(path, {
    method: "POST",
    body: fieldsOf(form),
    headers: AS_A_PAGE,
  });
  if (answer.status !== SEE_OTHER) await draw(await answer.text(), number);
  else if (number === latest) go(answer.headers.get("Location") ?? "/");
}

/** A link to a place within a page would otherwise be taken for another page. */
function onClick(/** @type {MouseEvent} */ event) {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const href = link?.getAttribute("href") ?? "";
  if (!href.startsWith("#") || event.defaultPrevented) return;
  history.replaceState({ top: scrollY }, "");
  if (!href.startsWith("#/")) {
    event.preventDefault();
    document.getElementById(href.slice(1))?.scrollIntoView();
  } else if (href === location.hash) {
    event.preventDefault();
    show();
  }
}

/**
 * @param {number} fetched
 * @param {number} needed Both in bytes.
 */
function showProgress(fetched, needed) {
  const [bar] = all(document, "#fetched", HTMLProgressElement);
  if (!bar || bar.hidden) return;
  bar.value = fetched / needed;
  const share = Math.floor((100 * fetched) / needed);
  byId("starting").textContent =
    fetched < needed ? `Fetching the game: ${share}%.` : "Starting it.";
}

/**
 * Go back to the first page, to say why the game cannot go on here.
 * @param {string} why
 * @param {string} wayOn
 */
function stop(why, wayOn = "Try again") {
  python.stop();
  latest++;
  swap(startingPage, startingStyles);
  byId("starting").textContent = why;
  byId("fetched").hidden = true;
  byId("again").hidden = false;
  byId("again").textContent = wayOn;
  window.removeEventListener("hashchange", show);
  window.addEventListener("hashchange", () => location.reload());
}

Object.assign(site, {
  isLocal: true,
  ask: python.ask.bind(python),
  listen: python.listen.bind(python),
  here,
  go,
  rename: (/** @type {string} */ path) => history.replaceState(null, "", `#${path}`),
});
history.scrollRestoration = "manual";
byId("again").addEventListener("click", () => location.reload());
document.addEventListener("click", onClick);
document.addEventListener("submit", onSubmit);
// A page that is put by for the back button would otherwise keep its hold on the storage.
window.addEventListener("pagehide", () => python.stop());
window.addEventListener("pageshow", (event) => event.persisted && location.reload());
// A tab that is out of sight may be frozen, and could then not hand the files over.
// Safari sends no `freeze` first.
document.addEventListener("visibilitychange", () => python.setHidden(document.hidden));
document.addEventListener("freeze", () => {
  if (!python.holdsFiles) return;
  python.stop();
  document.addEventListener("resume", () => location.reload());
});
showNotices();

// As on a computer, a seed or stacked cards make it practice.
const asked = new URLSearchParams(location.search);
const setup = { seed: asked.get("seed") ?? "", cards: asked.get("cards") ?? "" };
await holdTheGame(() => stop("The game has moved to another tab.", "Play here"));
const saves = !setup.seed && !setup.cards;
const isSaved = await python.start({ ...setup, saves });
window.addEventListener("hashchange", show);
await show();
if (saves || isSaved) askToKeep(isSaved);
keepUp();

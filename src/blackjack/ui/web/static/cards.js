/** Moving the cards from one drawing of the felt to the next, and the chips. */

import { all } from "./dom.js";

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const GLIDE = { duration: 260, easing: "cubic-bezier(0.2, 0.8, 0.3, 1)" };

export function isStill() {
  return stillness.matches;
}

/**
 * A card that was there glides, one that lay face down turns over, and a new one is dealt.
 * @param {HTMLElement} felt
 * @param {string} html
 * @param {boolean} moves
 */
export function redraw(felt, html, moves) {
  if (!moves || isStill()) {
    felt.innerHTML = html;
    return;
  }
  const before = all(felt, ".card", SVGElement).map((card) => ({
    place: card.dataset.place,
    face: card.dataset.face,
    at: card.getBoundingClientRect(),
  }));
  felt.innerHTML = html;
  const cards = all(felt, ".card", SVGElement);
  const isStillThere = (/** @type {(typeof before)[number]} */ old) =>
    cards.some((card) => card.dataset.place === old.place && card.dataset.face === old.face);
  const isSwitch =
    cards.length === before.length && before.filter(isStillThere).length === before.length - 2;
  for (const card of cards) {
    const { place, face } = card.dataset;
    const here = before.find((old) => old.place === place);
    const moved = before.find(
      (old) =>
        old.face === face && (boxOf(old.place) === boxOf(place) || isSwitch) && !isStillThere(old),
    );
    if (here && here.face === face) glide(card, here.at);
    else if (here?.face === "back") turnOver(card);
    else if (moved) glide(card, moved.at);
    else deal(card, felt);
  }
}

export function shuffle() {
  const shaking = { rotate: ["0deg", "-7deg", "7deg", "0deg"] };
  if (!isStill())
    document.querySelector(".shoe")?.animate(shaking, { duration: 200, iterations: 3 });
}

/**
 * @param {HTMLElement} chip
 * @param {HTMLElement} spot
 */
export function toss(chip, spot) {
  if (isStill()) return;
  const from = chip.getBoundingClientRect();
  const to = spot.getBoundingClientRect();
  const tossed = document.createElement("i");
  tossed.className = `${chip.className} tossed`;
  tossed.style.inset = `${from.y}px auto auto ${from.x}px`;
  document.body.append(tossed);
  const there = `${to.x + to.width / 2 - from.x - from.width / 2}px ${to.y - from.y}px`;
  const flight = { translate: ["0 0", there], scale: [1, 0.5], opacity: [1, 1, 0] };
  tossed.animate(flight, GLIDE).onfinish = () => tossed.remove();
}

/** @param {string | undefined} place */
function boxOf(place) {
  return place?.startsWith("box") ? place.split("-")[0] : place;
}

/**
 * @param {SVGElement} card
 * @param {DOMRect} from
 */
function glide(card, from) {
  const to = card.getBoundingClientRect();
  if (from.x === to.x && from.y === to.y) return;
  card.animate({ translate: [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"] }, GLIDE);
}

/** @param {SVGElement} card */
function turnOver(card) {
  const back = document.createElementNS("http://www.w3.org/2000/svg", "use");
  back.setAttribute("href", "#back");
  card.append(back);
  card.animate({ scale: ["1 1", "0 1.1", "1 1"] }, 320);
  setTimeout(() => back.remove(), 160);
}

/**
 * @param {SVGElement} card
 * @param {HTMLElement} felt
 */
function deal(card, felt) {
  if (card.closest(".loose")) {
    card.animate({ scale: [0.85, 1] }, 90); // it may be in sight for only a fifth of a second
    return;
  }
  const shoe = document.querySelector(".shoe")?.getBoundingClientRect();
  const { right, top } = felt.getBoundingClientRect();
  const to = card.getBoundingClientRect();
  const from = `${(shoe?.x ?? right) - to.x}px ${(shoe?.y ?? top) - to.y}px`;
  card.animate({ translate: [from, "0 0"], rotate: ["-35deg", "0deg"], scale: [0.6, 1] }, GLIDE);
}

// Drawing cards and suits from art.svg, in the chosen deck.

import { h, s } from "./dom.js";
import { tr, trc } from "./language.js";

const PIP_NAMES = {
  T: trc("rank", "ten"),
  9: trc("rank", "nine"),
  8: trc("rank", "eight"),
  7: trc("rank", "seven"),
  A: trc("rank", "ace"),
  K: trc("rank", "king"),
};
const PIP_LETTERS = { T: "10", A: trc("index", "A"), K: trc("index", "K") };
const DECKS = {
  french: {
    suits: {
      S: tr("spades"),
      H: tr("hearts"),
      C: trc("Fipsen", "clubs"),
      D: tr("diamonds"),
    },
    ranks: { ...PIP_NAMES, Q: trc("rank", "queen"), J: trc("rank", "jack") },
    letters: { ...PIP_LETTERS, Q: trc("index", "Q"), J: trc("index", "J") },
    figures: { K: "king", Q: "queen", J: "jack" },
  },
  german: {
    suits: {
      S: trc("deck", "leaves"),
      H: tr("hearts"),
      C: trc("deck", "acorns"),
      D: trc("deck", "bells"),
    },
    ranks: { ...PIP_NAMES, Q: trc("rank", "Ober"), J: trc("rank", "Unter") },
    letters: { ...PIP_LETTERS, Q: trc("index", "O"), J: trc("index", "U") },
    figures: { K: "king", Q: "ober", J: "jack" },
  },
};
// The heights of a number card's pairs of pips, and of those in the middle.
const PIPS = {
  7: [[32, 70, 108], [51]],
  8: [
    [32, 70, 108],
    [51, 89],
  ],
  9: [[26, 55, 85, 114], [70]],
  T: [
    [26, 55, 85, 114],
    [40.5, 99.5],
  ],
};
const HALF_TURN = "rotate(180 50 70)";
export const isCard = (text) => /^[789TJQKA][SHCD]$/.test(text);
export const SUITS = Object.keys(DECKS.french.suits);
/** The suits by the words that the library's sentences have for them. */
export const SUIT_CALLED = {
  ...Object.fromEntries(SUITS.map((suit) => [DECKS.french.suits[suit], suit])),
  [tr("clubs")]: "C",
};

let deck = "french";

const letter = (rank) => DECKS[deck].letters[rank] ?? rank;
export const nameOf = ([rank, suit]) =>
  trc("card", "{rank} of {suit}", { rank: DECKS[deck].ranks[rank], suit: DECKS[deck].suits[suit] });
const icon = (suit) => s("svg.suit", { viewBox: "-50 -50 100 100" }, s("use", { href: `#${deck}-${suit}` }));

function pip(suit, x, y, size) {
  const turn = deck === "french" && y > 70 ? 180 : 0;
  return s("use", {
    href: `#${deck}-${suit}`,
    transform: `translate(${x} ${y}) scale(${size / 100}) rotate(${turn})`,
  });
}

function picture([rank, suit]) {
  if (rank === "A") return pip(suit, 50, 70, 50);
  if (rank in PIPS) {
    const [pairs, singles] = PIPS[rank];
    return [
      pairs.map((y) => [pip(suit, 40, y, 16), pip(suit, 60, y, 16)]),
      singles.map((y) => pip(suit, 50, y, 16)),
    ];
  }
  // An Ober carries his suit high, and an Unter low.
  const badge = deck === "german" && rank !== "K" && (() => pip(suit, 83, rank === "Q" ? 19 : 46, 19));
  const half = (transform) =>
    s("g", { transform }, s("use", { href: `#${DECKS[deck].figures[rank]}` }), badge && badge());
  return [half(), half(HALF_TURN), s("path", { d: "M26 70h48", stroke: "#fdfcf8", "stroke-width": 1.2 })];
}

function face(code) {
  const squeezed = code[0] === "T" && { textLength: 27, lengthAdjust: "spacingAndGlyphs" };
  const corner = (transform) =>
    s(
      "g",
      { transform },
      s("text", { x: 17, y: 29, ...squeezed }, letter(code[0])),
      pip(code[1], 17, 45, 22),
    );
  return s(
    "svg",
    { viewBox: "0 0 100 140", "aria-hidden": "true" },
    picture(code),
    corner(),
    corner(HALF_TURN),
  );
}

// For each kind of drawing: its children, and its name for a screen reader.
const PAINTERS = {
  card: (code) => [[face(code)], nameOf(code)],
  chip: (code) => [[letter(code[0]), icon(code[1])], nameOf(code)],
  suit: (suit) => [[icon(suit)], DECKS[deck].suits[suit]],
  word: (suit, written) => [[(deck === "french" && written) || DECKS[deck].suits[suit]], null],
};

function paint(element) {
  const { art, code, written } = element.dataset;
  const [children, name] = PAINTERS[art](code, written);
  element.replaceChildren(...children);
  if (name) element.setAttribute("aria-label", name);
  return element;
}

/** With `onclick` it is a button. */
function drawing(art, code, props = {}) {
  const role = props.onclick ? { type: "button", "data-key": code } : { role: art !== "word" && "img" };
  const tag = props.onclick ? "button" : "span";
  return paint(
    h(`${tag}.${art}.of-${code.at(-1)}`, { "data-art": art, "data-code": code, ...role, ...props }),
  );
}

export const card = (code, props) => drawing("card", code, props);
export const chip = (code, props) => drawing("chip", code, props);
export const suitIcon = (suit) => drawing("suit", suit);
export const suitWord = (suit, written) => drawing("word", suit, { "data-written": written });
export const slot = (...children) => h("span.card.slot", children);

export function cardBack() {
  const weave = s("rect", { x: 6, y: 6, width: 88, height: 128, rx: 5, fill: "url(#weave)" });
  return h("span.card.back", s("svg", { viewBox: "0 0 100 140", "aria-hidden": "true" }, weave));
}

export function useDeck(name) {
  deck = document.documentElement.dataset.deck = Object.hasOwn(DECKS, name) ? name : "french";
  document.querySelectorAll("[data-art]").forEach(paint);
  return deck;
}

export async function loadArt() {
  const text = await (await fetch("/static/art.svg")).text();
  document.body.append(new DOMParser().parseFromString(text, "image/svg+xml").documentElement);
}

// The library's sentences and figures, for the eye.

import { SUIT_CALLED, chip, suitWord } from "./art.js";
import { h } from "./dom.js";
import { DECIMAL_SIGN, LANGUAGE, tr } from "./language.js";
import { spoken } from "./moves.js";

const NAMED = ["[789TJQKA][SHCD]", ...Object.keys(SUIT_CALLED)].join("|");
const CARD_OR_SUIT = new RegExp(`(\\(?)(?<![\\p{L}\\d])(${NAMED})(?![\\p{L}\\d])([).,:;]*)`, "gu");

/** A sentence or a move, with its cards drawn and its suits named as in the chosen deck. */
export function rich(text) {
  const parts = spoken(text).replaceAll(" ± ", "\u00a0±\u00a0").split(CARD_OR_SUIT);
  const drawn = (name) => (name in SUIT_CALLED ? suitWord(SUIT_CALLED[name], name) : chip(name));
  // A line may break on either side of a drawn card, so its punctuation is tied to it.
  return parts.map((part, n) =>
    n % 4 === 0 ? part : n % 4 === 2 && h("span.tied", parts[n - 1], drawn(part), parts[n + 1]),
  );
}

/** Why a move is better. Pointing at a reason marks its cards on the table. */
export function reasons(explanation = []) {
  const reason = ({ code, text, facts }) => {
    const mark = (on) => () => {
      for (const drawn of document.querySelectorAll(".felt [data-code]"))
        drawn.classList.toggle("pointed", on && [facts.cards].flat().includes(drawn.dataset.code));
    };
    const pointing = { onpointerenter: mark(true), onpointerleave: mark(false) };
    return h("li", { "data-reason": code, ...pointing }, rich(text));
  };
  return explanation.length > 0 && h("ul.reasons", explanation.map(reason));
}

/** An answer's headline, the rest of its summary, and its reasons. */
export function verdictText({ summary, headline = summary, details, explanation }) {
  return [h("p.headline", rich(headline)), details && h("p", rich(details)), reasons(explanation)];
}

/** An exact half goes to the even digit, as it does in the library's sentences. */
export function fixed(value, digits) {
  const isHalf = Math.abs(value * 2 ** (digits + 1)) % 2 === 1;
  const even = isHalf ? (2 * Math.round((value * 10 ** digits) / 2)) / 10 ** digits : value;
  return even.toFixed(digits).replace(".", DECIMAL_SIGN);
}

export const signed = (value, digits = 2) => (value < 0 ? "" : "+") + fixed(value, digits);
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Only certainty is shown as 0% or 100%. */
export function percent(chance, digits = 0) {
  const margin = Math.min(chance, 1 - chance);
  if (margin > 0 && margin < 0.0005) return chance < 0.5 ? `<${fixed(0.1, 1)}%` : `>${fixed(99.9, 1)}%`;
  return `${fixed(100 * chance, margin > 0 && margin <= 0.005 ? 1 : digits)}%`;
}

const withInterval = (figure, interval) => [
  h("span.figure", figure),
  interval && h("small.interval", ` ${interval}`),
];
const inPoints = (ci95) => ci95 > 0 && `±${fixed(Math.max(ci95, 0.01), 2)}`;

/** A figure with its 95% interval, unless it is exact. No interval is rounded to 0. */
export const points = (value, ci95, digits = 2) => withInterval(signed(value, digits), inPoints(ci95));
export const amount = (value, ci95) => withInterval(fixed(value, 2), inPoints(ci95));

/** A loss in the unit of its game. */
export function lossIn(game, value, ci95) {
  const loss = amount(value, ci95);
  return game === "schnapsen" ? tr("{loss} game points", { loss }) : tr("{loss} points", { loss });
}

/** The share called `name` in an answer, with its bounds rounded outwards as in the library's sentences. */
export function share(entry, name, digits = 0) {
  const [value, low, high] = [name, `${name}_low`, `${name}_high`].map((key) => entry[key]);
  if (!(low < high)) return withInterval(percent(value, digits));
  const places = high - low < 0.02 ? 1 : digits;
  const steps = 100 * 10 ** places;
  const bounds = [Math.floor(low * steps + 1e-6), Math.ceil(high * steps - 1e-6)];
  const text = bounds.map((bound) => fixed(bound / 10 ** places, places)).join("–");
  return withInterval(percent(value, places), text);
}

const MIXED = 0.025; // what is chosen less often than this, or left out less often, is no mix

export const howOften = (frequency) =>
  frequency > MIXED &&
  frequency < 1 - MIXED &&
  h("small.often", { title: tr("How often to choose it") }, percent(frequency));

const CALENDAR = LANGUAGE === "en" ? "en-GB" : LANGUAGE;
const DAY = new Intl.DateTimeFormat(CALENDAR, { day: "numeric", month: "short", year: "numeric" });
const TIME = new Intl.DateTimeFormat(CALENDAR, { timeStyle: "short" });

export const moment = (iso) => `${DAY.format(new Date(iso))}, ${TIME.format(new Date(iso))}`;

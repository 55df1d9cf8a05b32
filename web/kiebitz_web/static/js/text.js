// The library's sentences and figures, for the eye.

import { SUIT_CALLED, chip, suitWord } from "./art.js";
import { h } from "./dom.js";

const CARD_OR_SUIT = /\b([789TJQKA][SHCD]|spades|hearts|clubs|diamonds)\b/;

/** A sentence or a move, with its cards drawn and its suits named as in the chosen deck. */
export function rich(text) {
  return text
    .replaceAll(" ± ", "\u00a0±\u00a0")
    .split(CARD_OR_SUIT)
    .map((part, n) => (n % 2 === 0 ? part : part.length === 2 ? chip(part) : suitWord(SUIT_CALLED[part])));
}

/** A note or an error, with the names of fields as words. One that quotes the user's text is left as it is. */
export function remark(text) {
  if (/(^|\s)['"]/.test(text)) return [capital(text)];
  return rich(capital(text.replaceAll("opp_", "the opponent's ").replace(/(?<=[a-z])_(?=[a-z])/g, " ")));
}

/** A summary whose first sentence is the answer. */
export function headline(summary) {
  const [, first, rest] = summary.match(/^(.*?[.?](?= |$)|.*)(.*)$/s);
  return [h("p.headline", rich(first)), rest && h("p", rich(rest.trim()))];
}

/** An exact half goes to the even digit, as it does in the library's sentences. */
export function fixed(value, digits) {
  const isHalf = Math.abs(value * 2 ** (digits + 1)) % 2 === 1;
  return (isHalf ? (2 * Math.round((value * 10 ** digits) / 2)) / 10 ** digits : value).toFixed(digits);
}

export const signed = (value, digits = 2) => (value < 0 ? "" : "+") + fixed(value, digits);
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/** Only certainty is shown as 0% or 100%. */
export function percent(chance, digits = 0) {
  const margin = Math.min(chance, 1 - chance);
  if (margin > 0 && margin < 0.0005) return chance < 0.5 ? "<0.1%" : ">99.9%";
  return `${fixed(100 * chance, margin > 0 && margin <= 0.005 ? 1 : digits)}%`;
}

const withInterval = (figure, interval) => [
  h("span.figure", figure),
  interval && h("small.interval", ` ±${interval}`),
];
const inPoints = (ci95) => ci95 > 0 && fixed(Math.max(ci95, 0.01), 2);

/** A figure with its 95% interval, unless it is exact. No interval is rounded to 0. */
export const points = (value, ci95, digits = 2) => withInterval(signed(value, digits), inPoints(ci95));
export const amount = (value, ci95) => withInterval(fixed(value, 2), inPoints(ci95));
export const chance = (value, ci95, digits = 0) =>
  withInterval(percent(value, digits), ci95 > 0 && fixed(Math.max(100 * ci95, 0.1), ci95 < 0.01 ? 1 : 0));

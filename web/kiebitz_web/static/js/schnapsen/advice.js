// The answer of `close` or `analyze`: the verdict, every move, and the reasons.

import { items } from "../address.js";
import { chip } from "../art.js";
import { disclosure, figures, h } from "../dom.js";
import { arrows } from "../keys.js";
import { chance, counted, headline, percent, points, remark, rich, signed } from "../text.js";

export const VERDICTS = { close: "Close", open: "Keep open", either: "Either way", unclear: "Unclear" };
const RESULTS = [3, 2, 1, -1, -2, -3];
const HANDS_AT_FIRST = 6;

const resultClass = (result) => (result > 0 ? `win-${result}` : `loss-${-result}`);

function outcomeBar(outcomes) {
  const results = RESULTS.filter((result) => outcomes[result] > 0);
  const words = (result) => `${signed(result, 0)}: ${percent(outcomes[result])}`;
  const part = (result) =>
    h(
      `span.${resultClass(result)}`,
      { style: { "flex-grow": 1000 * outcomes[result] }, title: words(result) },
      outcomes[result] >= 0.2 && percent(outcomes[result]),
    );
  return h("span.bar", { role: "img", "aria-label": results.map(words).join(", ") }, results.map(part));
}

const rarity = ({ legal }) => legal < 1 && h("small.interval", ` legal in ${percent(legal)}`);

/** With `onMove`, a click on a row plays its move. `marked` is a move that was played. */
export function moveTable(advice, { onMove, marked } = {}) {
  const has = (key) => advice.moves.some((entry) => entry[key] != null);
  const widest = Math.max(...advice.moves.map((entry) => entry.outcomes_ci95));
  const precision = widest > 0 ? `; the bars are within ±${Math.ceil(100 * widest)}%` : "";
  const row = (entry) =>
    h(
      "tr",
      {
        "data-move": entry.move,
        class: [advice.best_moves.includes(entry.move) && "best", entry.move === marked && "marked"]
          .filter(Boolean)
          .join(" "),
        onclick: onMove && (() => onMove(entry.move)),
      },
      h(
        "th",
        { scope: "row" },
        h(onMove ? "button" : "span", { "data-key": entry.move }, rich(entry.move)),
        rarity(entry),
      ),
      h("td.outcomes", outcomeBar(entry.outcomes)),
      has("match_win") && h("td.match", chance(entry.match_win, entry.match_win_ci95, 1)),
      h("td.value", points(entry.value, entry.ci95)),
      has("guaranteed") &&
        h("td.guaranteed", entry.guaranteed != null && points(entry.guaranteed, entry.guaranteed_ci95)),
    );
  const guaranteed = h(
    "abbr",
    { title: "What you get without guessing, even if the opponent sees your cards" },
    "Guaranteed",
  );
  const headings = [
    "Move",
    "Outcomes",
    has("match_win") && "Match",
    "Value",
    has("guaranteed") && guaranteed,
  ];
  const key = (result) => h("span", h(`i.${resultClass(result)}`), signed(result, 0));
  return [
    h("div.scroller", { onkeydown: arrows }, figures("moves", headings, advice.moves.map(row))),
    h("p.legend", RESULTS.map(key), h("span", `game points; ± is the 95% interval${precision}`)),
  ];
}

function decidingHands({ text, examples, failing }) {
  const hands = (some) =>
    h(
      "ul.hands",
      some.map((hand) =>
        h(
          "li",
          items(hand).map((code) => chip(code)),
        ),
      ),
    );
  const rest = examples.slice(HANDS_AT_FIRST);
  const more =
    examples.length < failing
      ? `${rest.length} more of the ${failing.toLocaleString("en")}`
      : `${rest.length} more`;
  return h(
    "div.deciding",
    h("h3", "Hands that beat the close"),
    h("p", rich(text)),
    hands(examples.slice(0, HANDS_AT_FIRST)),
    rest.length > 0 && disclosure(more, hands(rest)),
  );
}

function plan({ move, plan: lines }) {
  return (
    lines &&
    disclosure(
      ["The plan after ", rich(move)],
      h(
        "ul.plan",
        lines.map((line) => h("li", rich(line))),
      ),
    )
  );
}

export function verdict(advice) {
  const badge = advice.verdict && h("span.badge", VERDICTS[advice.verdict]);
  return h("div.verdict", { "data-verdict": advice.verdict }, badge, headline(advice.summary));
}

export const notes = (advice) => (advice.notes ?? []).map((note) => h("p.note", remark(note)));

export function drawAdvice(advice, options) {
  return [
    verdict(advice),
    moveTable(advice, options),
    advice.deciding && decidingHands(advice.deciding),
    advice.moves.map(plan),
    notes(advice),
  ];
}

/** What a sampled answer rests on; nothing if it is exact. */
export function basisOf(advice) {
  if (advice.rough)
    return advice.moves.some((entry) => !entry.exhaustive) && counted(advice.positions, "position");
  const sampled = advice.moves.filter((entry) => !entry.exhaustive).map((entry) => entry.worlds);
  return sampled.length > 0 && counted(Math.max(...sampled), "deal");
}

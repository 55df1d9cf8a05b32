// The answer of `close` or `analyze`: the verdict, every move, and the reasons.

import { items } from "../address.js";
import { chip } from "../art.js";
import { button, disclosure, figures, h } from "../dom.js";
import { arrows } from "../keys.js";
import { WEIGHTY_NOTES, tr, trc, trn } from "../language.js";
import { recall, remember } from "../storage.js";
import { capital, howOften, percent, points, rich, share, signed, verdictText } from "../text.js";
import { chanceTile } from "./ranges.js";

export const VERDICTS = {
  close: trc("the stock", "Close"),
  open: tr("Keep open"),
  either: tr("Either way"),
  unclear: tr("Unclear"),
};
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
      h("span.words", h("b", signed(result, 0)), h("span", ` ${percent(outcomes[result])}`)),
    );
  return h("span.bar", { role: "img", "aria-label": results.map(words).join(", ") }, results.map(part));
}

// The figures beside a move's value: the heading of each, and what it means.
const BESIDE = {
  blind: [trc("column", "Blind"), tr("What happens against a strong opponent who cannot see your cards")],
  guaranteed: [
    trc("column", "Guaranteed"),
    tr("What you get without guessing, even if the opponent sees your cards"),
  ],
  determinization: [trc("column", "Open cards"), tr("The mean if both players saw all cards")],
};

/** A mean over the positions that fit a rough one is no advice to mix. */
const mixing = (advice, { frequency }) => !advice.rough && howOften(frequency);
const rarity = ({ legal }) =>
  legal < 1 && h("small.interval", " ", tr("legal in {share}", { share: percent(legal) }));

/** As in the sentences, an interval holds the sampling error and the model's error together. */
const valueOf = ({ value, ci95, model_error: error }) => points(value, ci95 + (error ?? 0));

function matchChance(entry) {
  const { match_win: chance, match_win_ci95: ci95, match_win_model_error: error } = entry;
  const wider = error && {
    match_win_low: Math.max(0, chance - ci95 - error),
    match_win_high: Math.min(1, chance + ci95 + error),
  };
  return share({ ...entry, ...wider }, "match_win", 1);
}

/** With `onMove`, a click on a row plays its move. `marked` is a move that was played. */
export function moveTable(advice, { onMove, marked } = {}) {
  const { moves } = advice;
  const inMatch = moves.some((entry) => entry.match_win != null);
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
        rarity(entry) || mixing(advice, entry),
      ),
      h("td.outcomes", outcomeBar(entry.outcomes)),
      inMatch && h("td.match", matchChance(entry)),
      h("td.value", valueOf(entry)),
    );
  const value = moves.every((entry) => entry.method === "guaranteed")
    ? h("abbr", { title: BESIDE.guaranteed[1] }, BESIDE.guaranteed[0])
    : trc("column", "Game points");
  const headings = [
    trc("column", "Move"),
    trc("column", "Outcomes"),
    inMatch && trc("column", "Match"),
    value,
  ];
  return h("div.scroller", { onkeydown: arrows }, figures("moves", headings, moves.map(row)));
}

function legend(advice) {
  const { moves } = advice;
  const widest = Math.max(...moves.map((entry) => entry.outcomes_ci95));
  const text =
    widest > 0
      ? tr("game points; ± is the 95% interval; the bars may be off by {points} in 100", {
          points: Math.ceil(100 * widest),
        })
      : moves.some((entry) => entry.ci95 > 0)
        ? tr("game points; ± is the 95% interval")
        : trc("legend", "game points");
  const key = (result) => h("span", h(`i.${resultClass(result)}`), signed(result, 0));
  return [
    h("p.legend", RESULTS.map(key), h("span", text)),
    moves.some((entry) => entry.model_error > 0) &&
      h("p.legend", tr("The ± holds the sampling error and the model's error together.")),
    moves.some((entry) => mixing(advice, entry)) &&
      h("p.legend", tr("A percentage beside a move is how often to play it.")),
  ];
}

/** The moves' values by the other measures, where those differ. */
function sideColumns({ moves }) {
  const differs = (name) => moves.some((entry) => entry[name] != null && entry[name] !== entry.value);
  const names = Object.keys(BESIDE).filter(differs);
  const doubt = (entry, name) =>
    (entry[`${name}_ci95`] ?? 0) + (name === "blind" && entry.method === "rollout" ? entry.model_error : 0);
  const row = (entry) =>
    h(
      "tr",
      { "data-beside": entry.move },
      h("th", { scope: "row" }, rich(entry.move)),
      names.map((name) => h(`td.${name}`, entry[name] != null && points(entry[name], doubt(entry, name)))),
    );
  return (
    names.length > 0 && [
      figures("beside", [trc("column", "Move"), ...names.map((name) => BESIDE[name][0])], moves.map(row)),
      names.map((name) => h("p.help", h("b", BESIDE[name][0]), `: ${BESIDE[name][1]}.`)),
    ]
  );
}

/** What an answer can do without. It stays open, or shut, from one answer to the next. */
export function details(advice, ...more) {
  const folded = disclosure(tr("Details"), notes(advice, false), legend(advice), sideColumns(advice), more);
  folded.className = "more";
  folded.open = recall("details") === "open";
  folded.addEventListener("toggle", () => remember("details", folded.open ? "open" : "shut"));
  return folded;
}

/** Each unseen card's chance to be in the opponent's hand, and what was read from the play. */
function opponentsCards({ opp_cards: chances = {}, read = [] }) {
  const column = ([code, chance]) => chanceTile(code, chip(code), chance);
  const isEven = new Set(Object.values(chances).map((chance) => percent(chance))).size < 2;
  return (
    (!isEven || read.length > 0) &&
    h(
      "div.part",
      h("h3", tr("What the opponent holds")),
      h("ul.chances", Object.entries(chances).map(column)),
      read.map(({ text }) => h("p.read", rich(text))),
    )
  );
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
      ? trn("{n} more of the {total:,}", "{n} more of the {total:,}", rest.length, { total: failing })
      : trn("{n} more", "{n} more", rest.length);
  return h(
    "div.part.deciding",
    h("h3", tr("Hands that beat the close")),
    h("p", rich(text)),
    hands(examples.slice(0, HANDS_AT_FIRST)),
    rest.length > 0 && disclosure(more, hands(rest)),
  );
}

function plan({ move, plan: lines }) {
  return (
    lines &&
    disclosure(
      tr("The plan after {move}", { move: rich(move) }),
      h(
        "ul.plan",
        lines.map((line) => h("li", rich(line))),
      ),
    )
  );
}

/** Where no close is possible, there is nothing to decide and so no badge. */
export function verdict(advice) {
  const word = advice.close ? advice.verdict : null;
  return h(
    "div.verdict",
    { "data-verdict": word },
    word && h("span.badge", VERDICTS[word]),
    verdictText(advice),
  );
}

/** The notes that may change what to do, or else the others. */
export const notes = ({ notes: all, note_codes: codes }, weighty = true) =>
  all.map(
    (note, n) =>
      WEIGHTY_NOTES.includes(codes[n]) === weighty &&
      h("p.note", { "data-note": codes[n] }, rich(capital(note))),
  );

/** The likeliest way on, and a deal of the hidden cards in which two moves part. `onLine` lays one on the board. */
function lines({ likely_line: likely, parting }, onLine) {
  const through = (label, line) =>
    button(label, () => onLine(line), { class: "small", "data-key": line, "data-line": line });
  const outcome = ({ move, line, result }) => through([rich(move), `: ${signed(result, 0)}`], line);
  return (
    (likely || parting) &&
    disclosure(
      tr("Play it through"),
      likely && h("p", through(tr("The likely line"), likely)),
      parting && [
        h(
          "p.help",
          rich(
            tr("If the opponent holds {cards}, these two can end like this:", { cards: parting.opp_hand }),
          ),
        ),
        h("div.line", parting.lines.map(outcome)),
      ],
    )
  );
}

export function drawAdvice(advice, options) {
  return [
    verdict(advice),
    moveTable(advice, options),
    notes(advice),
    advice.deciding && decidingHands(advice.deciding),
    options?.onLine && lines(advice, options.onLine),
    advice.moves.map(plan),
    details(advice, opponentsCards(advice)),
  ];
}

/** What a sampled answer rests on; nothing if it is exact. */
export function basisOf(advice) {
  if (advice.rough)
    return (
      advice.moves.some((entry) => !entry.exhaustive) &&
      trn("{n:,} position", "{n:,} positions", advice.positions)
    );
  const sampled = advice.moves.filter((entry) => !entry.exhaustive).map((entry) => entry.worlds);
  return sampled.length > 0 && trn("{n:,} deal", "{n:,} deals", Math.max(...sampled));
}

// The answers of `bid`, `discard`, `analyze` and `odds` as short tables.

import { suitIcon } from "../art.js";
import { figures, h } from "../dom.js";
import { tr, trc, trn } from "../language.js";
import { howOften, percent, points, rich, share, verdictText } from "../text.js";
import { callName, withTrumps } from "./calls.js";

const LEADING = 6;
const OPEN = trc("column", "Open cards");
const prospect = (entry) => [
  h("td.make", share(entry, "make")),
  h("td.how.open-cards", percent(entry.make_open_cards)),
  h("td.score", points(entry.score, entry.score_ci95)),
];
const contractName = ({ contract, trump, alternative }) => [
  withTrumps(callName(contract), trump && suitIcon(trump)),
  alternative && h("small.how", " ", tr("or Ruten")),
];

// For each kind of answer: the key of its list, its headings, and the name and the cells of an entry.
const TABLES = {
  calls: [
    "calls",
    [trc("column", "Call"), trc("column", "Declares"), trc("column", "If it stands"), trc("column", "Value")],
    (entry) => [
      [callName(entry.call), howOften(entry.frequency), entry.gamble && h("small.how.gamble", " ", tr("gamble"))],
      [
        h("td.wins", entry.wins > 0 && percent(entry.wins)),
        h("td.stands", entry.call !== "pass" && points(entry.if_it_stands, entry.if_it_stands_ci95, 1)),
        h("td.value", points(entry.value, entry.ci95)),
      ],
    ],
  ],
  contracts: [
    "contracts",
    [tr("Contract"), trc("column", "Makes"), OPEN, trc("column", "Score")],
    (entry) => [contractName(entry), prospect(entry)],
  ],
  with_skat: [
    "choices",
    [tr("Contract"), trc("column", "Makes"), OPEN, trc("column", "Score")],
    (entry) => [contractName(entry), prospect(entry)],
  ],
  choices: [
    "choices",
    [tr("Contract"), trc("column", "Put away"), trc("column", "Makes"), OPEN, trc("column", "Score")],
    (entry) => [contractName(entry), [h("td", rich(entry.discard || "–")), prospect(entry)]],
  ],
  moves: [
    "moves",
    [trc("column", "Move"), trc("column", "Declarer makes"), OPEN, trc("column", "Score")],
    (entry) => [rich(callName(entry.move)), prospect(entry)],
  ],
};
const kindOf = (answer) => Object.keys(TABLES).find((name) => name in answer);

export function drawAdvice(answer, said = answer) {
  const name = kindOf(answer);
  const [list, headings, cellsOf] = TABLES[name];
  const shown = answer[list].filter(
    (entry, place) => place < LEADING || ["pass", "hold"].includes(entry.call),
  );
  const row = (entry, place) => {
    const [title, cells] = cellsOf(entry);
    return h("tr", { class: place === 0 && "best" }, h("th", { scope: "row" }, title), cells);
  };
  return [
    h("div.verdict", verdictText(said)),
    shown[0]?.worlds !== undefined && h("div.scroller", figures(name, headings, shown.map(row))),
    name === "calls" &&
      h(
        "p.help",
        tr(
          "A call's value is your expected score less the mean of the others'. A percentage beside a call is how often to make it.",
        ),
        " ",
        tr("A gamble scores −1 or worse if the others all pass, and is never advised."),
      ),
  ];
}

/** What the leading figure rests on. */
export function basisOf(answer) {
  const worlds = answer[TABLES[kindOf(answer)][0]].find((entry) => entry.worlds)?.worlds;
  return worlds && trn("{n:,} deal", "{n:,} deals", worlds);
}

// The answer of `odds`: every contract in a grid, coloured by its score.

import { suitIcon } from "../art.js";
import { h } from "../dom.js";
import { arrows } from "../keys.js";
import { tr } from "../language.js";
import { percent, points, share, verdictText } from "../text.js";
import { callName } from "./calls.js";

const NUMBERS = ["2", "3", "4", "kieker", "5"];
// A column's options and trumps.
const COLUMNS = [
  ["", null],
  [" ruten", "D"],
  [" hand", "S"],
  [" hand", "H"],
  [" hand", "C"],
  [" hand ruten", "D"],
];
const FULL_COLOUR = 12; // points
const countsOnDurch = (entry) => entry.late_durch >= 0.25;

function cell(entry, odds, onPick) {
  if (!entry) return h("td");
  const strength = Math.sqrt(Math.min(1, Math.abs(entry.score) / FULL_COLOUR));
  const isBest = entry.contract === odds.best && entry.trump === odds.trump;
  const props = {
    class: [entry.score > 0 ? "pays" : "costs", isBest && "best"].filter(Boolean).join(" "),
    style: { "--strength": strength },
    title: tr("With open cards it makes {chance}", { chance: percent(entry.make_open_cards) }),
    "data-key": `${entry.contract}/${entry.trump ?? ""}`,
    "aria-pressed": String(entry.asked),
    onclick: () =>
      onPick(entry.asked ? { contract: "", trump: "" } : { contract: entry.contract, trump: entry.trump }),
  };
  return h(
    "td",
    h(
      "button",
      props,
      h("span.score", points(entry.score, entry.score_ci95, 1), countsOnDurch(entry) && h("sup.durch", "D")),
      h("span.make", share(entry, "make")),
    ),
  );
}

/** A click on a contract calls `onPick` with the fields that ask for it by name. */
export function drawOdds(odds, onPick) {
  const find = (contract, trump) =>
    odds.contracts.find((entry) => entry.contract === contract && entry.trump === trump);
  const row = (number) =>
    h(
      "tr",
      h("th", { scope: "row", class: number }, h("span", callName(number))),
      COLUMNS.map(([options, trump]) => cell(find(number + options, trump), odds, onPick)),
    );
  const numbers = NUMBERS.filter((number) => find(number, null));
  const trumps = ([, trump]) =>
    h("th", { scope: "col" }, trump === "D" ? "Ruten" : trump ? suitIcon(trump) : tr("Any suit"));
  const head = h(
    "thead",
    h("tr.groups", h("td"), h("th", { colspan: 2 }, tr("With the skat")), h("th", { colspan: 4 }, "Hand")),
    h("tr", h("td"), COLUMNS.map(trumps)),
  );
  return [
    h("div.verdict", verdictText(odds.on_contracts)), // the call has a panel of its own
    numbers.length > 0 && [
      h("table.grid", { onkeydown: arrows }, head, h("tbody", numbers.map(row))),
      h(
        "p.help",
        tr(
          "Expected score and chance to make when nobody peeks, with 95% intervals. Click a contract to ask about it.",
        ),
        odds.contracts.some(countsOnDurch) && [" ", tr("D marks a score that counts on playing on for Durch.")],
      ),
    ],
  ];
}

// The score sheet of a Fipsen evening.

import { suitIcon } from "../art.js";
import { figures, h } from "../dom.js";
import { tr, trc } from "../language.js";
import { signed } from "../text.js";
import { callName, withTrumps } from "./calls.js";

/** Clockwise from the person. Seats pass round the table, and players stay. */
export const PLAYERS = ["me", "left", "across", "right"];
export const NAMES = {
  me: trc("player", "You"),
  left: trc("player", "Left"),
  across: trc("player", "Across"),
  right: trc("player", "Right"),
};

const FIPS_SCORE = 30; // which no contract scores

const figure = (score) => (score ? signed(score, 0) : 0);

/** `deals` have `scores` and `totals` by player, unless they are unfinished. */
export function scoreSheet(deals, nameOf, marked) {
  const finished = deals.filter((deal) => deal.scores);
  const game = ({ contract, trump, scores }) => {
    if (contract) return withTrumps(callName(contract), trump && suitIcon(trump));
    const score = PLAYERS.reduce((sum, player) => sum + scores[player], 0);
    return h(
      "span.help",
      { 0: tr("All passed"), [FIPS_SCORE]: tr("Siebener Fips") }[score] ?? tr("Result only"),
    );
  };
  const row = (deal) =>
    h(
      "tr",
      { class: deal.deal === marked && "marked" },
      h("th", { scope: "row" }, h("span.how", `${deal.deal} `), game(deal)),
      PLAYERS.map((player) =>
        h("td", { class: deal.scores[player] < 0 && "minus" }, figure(deal.scores[player]) || ""),
      ),
    );
  const totals = finished.at(-1)?.totals ?? {};
  const sheet = figures("sheet", [trc("column", "Deal"), ...PLAYERS.map(nameOf)], finished.map(row));
  const sum = (player) => h("td.figure", figure(totals[player]));
  sheet.append(h("tfoot.totals", h("tr", h("th", { scope: "row" }, tr("Total")), PLAYERS.map(sum))));
  return h("div.scroller", sheet);
}

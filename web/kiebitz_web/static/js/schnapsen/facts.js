// The facts of a Schnapsen position that are not cards on the table.

import { SUITS, suitIcon } from "../art.js";
import { disclosure, h, panel } from "../dom.js";
import { errorSlot, field, input, liveForm, menu, toggles } from "../forms.js";
import { rulesMenus } from "./rules.js";

const WHO = [
  ["me", "You"],
  ["opp", "Opponent"],
];
const suits = () => SUITS.map((suit) => [suit, suitIcon(suit)]);

/** A field of mine beside the opponent's. */
function pair(label, name, control) {
  const sides = [
    [name, "yours"],
    [`opp_${name}`, "the opponent's"],
  ];
  const controls = sides.map(([each, whose]) => control(each, { "aria-label": `${label}, ${whose}` }));
  return h(
    "div.pair",
    { "data-pair": name },
    h("span.label", label),
    controls,
    errorSlot(name, `opp_${name}`),
  );
}

export function factsForm(status, onChange) {
  const needs = (name, props) => menu(name, [["", "–"], ...[7, 6, 5, 4, 3, 2, 1].map((n) => [n, n])], props);
  const heads = () =>
    h(
      "div.pair.heads",
      { "aria-hidden": "true" },
      h("span"),
      WHO.map(([, who]) => h("span", who)),
    );
  const facts = h(
    "fieldset",
    heads(),
    pair("Points", "points", input),
    pair("Tricks", "tricks", input),
    pair("At closing", "points_at_close", input),
    h(
      "p.help",
      "Points add themselves up from the tricks. If you have forgotten cards, type what you know: 33, or 25-40.",
    ),
    field("Your marriages", toggles("marriages", "checkbox", "Your marriages", suits())),
    field("Opponent's marriages", toggles("opp_marriages", "checkbox", "Opponent's marriages", suits())),
    field("Trumps, without a face-up card", toggles("trump_suit", "radio", "Trumps", suits())),
    field("Stock closed by", toggles("closed_by", "radio", "Stock closed by", [["", "Nobody"], ...WHO])),
    disclosure(
      "Match score",
      heads(),
      pair("Still needed", "game_points", needs),
      field("Dealer", menu("dealer", [["", "Not known"], ...WHO])),
    ),
    disclosure(
      "More facts",
      heads(),
      pair("Pending", "pending", input),
      field("Card the opponent took for the jack", input("opp_exchanged")),
      field("Cards the opponent cannot hold", input("not_held")),
      field("Your cards that the opponent has seen", input("shown")),
      field("Unlikely holdings, as in JS: 0.2", input("hints")),
    ),
  );
  return liveForm(onChange, panel("Position", facts), panel("Rules", rulesMenus(status)));
}

// The facts of a Schnapsen position that are not cards on the table.

import { SUITS, suitIcon } from "../art.js";
import { disclosure, h, panel } from "../dom.js";
import { errorSlot, field, input, liveForm, menu, toggles } from "../forms.js";
import { rulesMenus } from "./rules.js";

const WHO = [
  ["me", "You"],
  ["opp", "Opponent"],
];
export const SCORE = ["game_points", "opp_game_points"];

const suits = () => SUITS.map((suit) => [suit, suitIcon(suit)]);
const heads = () =>
  h(
    "div.pair.heads",
    { "aria-hidden": "true" },
    h("span"),
    WHO.map(([, who]) => h("span", who)),
  );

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

/** A match score has two sides. One that is not given has won nothing yet, and without one there is no match. */
export function wholeScore(fields, { usual }) {
  const given = SCORE.filter((name) => name in fields);
  if (given.some((name) => fields[name] === "")) return { ...fields, game_points: "", opp_game_points: "" };
  if (given.length !== 1) return fields;
  const start = String(Math.max(usual, Number(fields[given[0]]) || 0));
  return { game_points: start, opp_game_points: start, ...fields };
}

/** What is in a `fieldset` belongs to the position that a line of moves starts from. */
export function factsForm(status, onChange) {
  const numbers = Array.from({ length: status.schnapsen.match.longest }, (_, n) => [n + 1, n + 1]);
  const needs = (name, props) => menu(name, [["", "–"], ...numbers], props);
  const counts = h(
    "fieldset",
    heads(),
    pair("Points", "points", input),
    pair("Tricks", "tricks", input),
    pair("At closing", "points_at_close", input),
    h("p.help", "Points add themselves up from the tricks. Otherwise type what you know: 33, or 25-40."),
  );
  const facts = h(
    "fieldset",
    field("Your marriages", toggles("marriages", "checkbox", "Your marriages", suits())),
    field("Opponent's marriages", toggles("opp_marriages", "checkbox", "Opponent's marriages", suits())),
    field("Trumps, without a face-up card", toggles("trump_suit", "radio", "Trumps", suits())),
    field("Stock closed by", toggles("closed_by", "radio", "Stock closed by", [["", "Nobody"], ...WHO])),
    disclosure(
      "More facts",
      heads(),
      pair("Pending", "pending", input),
      field("Card the opponent took for the jack", input("opp_exchanged")),
      field("Cards the opponent cannot hold", input("not_held")),
      field("Your cards that the opponent has seen", input("shown")),
      field("The play so far", input("history", { placeholder: "opp JD, me AD, draw QS; …" })),
    ),
  );
  const read = disclosure(
    "Your own read",
    field("Cards or suits, with weights", input("hints", { placeholder: "JS: 0.2, hearts: 3" })),
    h("p.help", "A hand with that card, or with one of that suit, counts so many times as much."),
  );
  const score = disclosure(
    "Match score",
    heads(),
    pair("Still needed", "game_points", needs),
    field("Dealer", menu("dealer", [["", "Not known"], ...WHO])),
  );
  return liveForm(
    onChange,
    h("section.panel.counts", h("h2", "Points"), counts),
    panel("Position", facts, read),
    panel("Rules and match", rulesMenus(status), score),
  );
}

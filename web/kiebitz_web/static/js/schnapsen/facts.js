// The facts of a Schnapsen position that are not cards on the table.

import { SUITS, suitIcon } from "../art.js";
import { disclosure, h, panel } from "../dom.js";
import { errorSlot, field, input, liveForm, menu, toggles } from "../forms.js";
import { tr, trc } from "../language.js";
import { rulesMenus } from "./rules.js";
import { labelOf } from "./table.js";

const WHO = [
  ["me", trc("player", "You")],
  ["opp", tr("Opponent")],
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

const labelled = (name, props) => field(labelOf(name), input(name, props));
const toggled = (name, type, options) => field(labelOf(name), toggles(name, type, labelOf(name), options));

/** A field of mine beside the opponent's. */
function pair(label, name, control) {
  const controls = [name, `opp_${name}`].map((each) => control(each, { "aria-label": labelOf(each) }));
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
    pair(trc("of the cards", "Points"), "points", input),
    pair(tr("Tricks"), "tricks", input),
    pair(tr("At closing"), "points_at_close", input),
    h("p.help", tr("Points add themselves up from the tricks. Otherwise type what you know: 33, or 25-40.")),
  );
  const facts = h(
    "fieldset",
    toggled("marriages", "checkbox", suits()),
    toggled("opp_marriages", "checkbox", suits()),
    field(
      tr("Trumps, without a face-up card"),
      toggles("trump_suit", "radio", trc("in Schnapsen", "Trumps"), suits()),
    ),
    toggled("closed_by", "radio", [["", trc("closed by", "Nobody")], ...WHO]),
    disclosure(
      tr("More facts"),
      heads(),
      pair(tr("Pending"), "pending", input),
      ["exchanged", "opp_exchanged"].map((name) =>
        labelled(name, { placeholder: tr("The card taken for the jack") }),
      ),
      labelled("not_held"),
      labelled("shown"),
      labelled("history", { placeholder: "opp JD, me AD, draw QS; …" }),
      field(
        labelOf("read_play"),
        menu("read_play", [
          ["", tr("Auto")],
          ["true", tr("Yes")],
          ["false", tr("No")],
        ]),
      ),
    ),
  );
  const read = disclosure(
    labelOf("hints"),
    field(tr("Cards or suits, with weights"), input("hints", { placeholder: tr("JS: 0.2, hearts: 3") })),
    h("p.help", tr("A hand with that card, or with one of that suit, counts so many times as much.")),
  );
  const score = disclosure(
    tr("Match score"),
    heads(),
    pair(tr("Still needed"), "game_points", needs),
    field(labelOf("dealer"), menu("dealer", [["", tr("Not known")], ...WHO])),
  );
  return liveForm(
    onChange,
    h("section.panel.counts", h("h2", trc("of the cards", "Points")), counts),
    panel(tr("Position"), facts, read),
    panel(tr("Rules and match"), rulesMenus(status), score),
  );
}

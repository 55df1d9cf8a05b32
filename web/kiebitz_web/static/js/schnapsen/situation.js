// The facts of a position that bear on the right move, but do not lie on the table.

import { h } from "../dom.js";
import { tr, trn } from "../language.js";
import { rich } from "../text.js";
import { rulesName } from "./rules.js";

function closing({ closed_by, points_at_close: mine, opp_points_at_close: theirs }) {
  return closed_by === "me"
    ? tr("You closed the stock, with {mine} points against {theirs}.", { mine, theirs })
    : tr("The opponent closed the stock, with {theirs} points against your {mine}.", { mine, theirs });
}

const score = ({ game_points: mine, opp_game_points: theirs }) =>
  trn(
    "In the match you need {n} game point, and the opponent {theirs}.",
    "In the match you need {n} game points, and the opponent {theirs}.",
    mine,
    { theirs },
  );

export function situation(position) {
  const rules = rulesName(position);
  const facts = {
    closed: position.closed_by && closing(position),
    score: position.game_points && score(position),
    shown: position.shown && rich(tr("The opponent has seen your {cards}.", { cards: position.shown })),
    rules: rules !== rulesName({ rules: "standard" }) && tr("Rules: {rules}.", { rules }),
  };
  return Object.entries(facts).map(([name, fact]) => fact && h("p", { "data-fact": name }, fact));
}

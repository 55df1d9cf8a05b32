// The parts of a review that are alike in both games: the players, a deal's decisions, and one decision's choices.

import { disclosure, figures, h, panel } from "../dom.js";
import { tr, trc } from "../language.js";
import { amount, points, reasons, rich } from "../text.js";

const MARKS = { blunder: "??", slip: "?" };
const OPTIONS_AT_FIRST = 8;

export const markOf = ({ blunder, mistake }) => (blunder ? "blunder" : mistake ? "slip" : "");

export function playersPanel(players, nameOf) {
  const player = ([who, { blunders, decisions, error_rate, error_rate_ci95 }]) =>
    h(
      "div.player",
      { "data-seat": who },
      h("b.name", nameOf(who)),
      h(
        "dl",
        h("dt", tr("Decisions")),
        h("dd", decisions),
        h("dt", tr("Blunders")),
        h("dd.blunders", blunders),
      ),
      h("dl", h("dt", tr("Loss per decision")), h("dd.rate", amount(error_rate, error_rate_ci95))),
    );
  return panel(tr("Players"), Object.entries(players).map(player));
}

/** `game` says how an action reads, and names the player where that is not plain from its place. */
export function decisionList(decisions, chosen, game, onSelect) {
  const row = (decision) =>
    h(
      "tr",
      {
        class: `${markOf(decision)} ${decision === chosen ? "marked" : ""}`,
        onclick: () => onSelect(decision),
      },
      h("td.how", decision.trick || ""),
      h(
        `th.${decision.player}`,
        { scope: "row" },
        h(
          "button",
          { "data-key": `row ${decision.step}` },
          game.byline?.(decision),
          game.action(decision.played, decision),
        ),
      ),
      h(
        "td.loss",
        decision.loss > 0 && amount(decision.loss, decision.ci95),
        " ",
        h("b", MARKS[markOf(decision)]),
      ),
    );
  return figures("decisions", ["#", trc("column", "Move"), trc("column", "Loss")], decisions.map(row));
}

/** The verdict on a decision, what else was open to its player, and the plan. */
export function decisionDetail(decision, game, name) {
  const { played, best, options, plan, comment, rough } = decision;
  const row = ({ action, value, loss, ci95 }) =>
    h(
      "tr",
      { "data-move": action, class: `${action === best ? "best" : ""} ${action === played ? "marked" : ""}` },
      h("th", { scope: "row" }, h("span", game.action(action, decision))),
      h("td.value", points(value)),
      h("td.loss", loss > 0 ? amount(loss, ci95) : "–"),
    );
  const shown = options.filter(({ action }, n) => n < OPTIONS_AT_FIRST || action === played);
  const steps = h(
    "ul.plan",
    plan.map((line) => h("li", rich(line))),
  );
  const folded =
    plan.length > 0 && disclosure(tr("The plan after {move}", { move: game.action(best, decision) }), steps);
  if (folded) folded.open = decision.mistake;
  return [
    h(
      "div.verdict",
      { "data-mark": markOf(decision) },
      h(
        "p.headline",
        `${game.moment(decision)}, `,
        h("span.name", name),
        ": ",
        game.action(played, decision),
      ),
      comment && h("p", rich(comment)),
      reasons(decision.explanation),
    ),
    shown.length > 0 &&
      figures(
        "options",
        [trc("column", "Choice"), trc("column", "Value"), trc("column", "Loss")],
        shown.map(row),
      ),
    folded,
    rough &&
      h(
        "p.note",
        tr("Some cards are forgotten. The figures are means over those that fit; the table shows one case."),
      ),
  ];
}

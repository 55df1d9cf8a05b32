// The verdict on closing with one fact changed, as a sentence, a picture and a table.

import { button, disclosure, figures, h, render } from "../dom.js";
import { Estimate } from "../estimate.js";
import { tr, trc } from "../language.js";
import { points, rich, signed, verdictText } from "../text.js";
import { VERDICTS } from "./advice.js";

const VARIED = {
  points: tr("Your points"),
  "opp-points": tr("Opponent's points"),
  score: tr("Match score"),
  cards: tr("One card"),
};
const KEYS = { close: VERDICTS.close, open: VERDICTS.open, unclear: tr("Close call") };

const gain = ({ margin, ci95, model_error: error }) => points(margin, ci95 + error);
const marked = (each) => ({
  "data-verdict": each.verdict,
  title: `${each.at.join(" ")}: ${VERDICTS[each.verdict]}, ${signed(each.margin)}`,
});

/** A bar for each count, up where closing gains and down where it loses. */
function bars({ cases, axes, summary }) {
  const most = Math.max(0.5, ...cases.map(({ margin }) => Math.abs(margin)));
  const bar = (each) => {
    const [height, count] = [(50 * Math.abs(each.margin)) / most, Number(each.at[1])];
    const style = { height: `${height}%`, top: `${each.margin > 0 ? 50 - height : 50}%` };
    return h(
      "span",
      { style: { "grid-column": count + 1 } },
      h("i", { ...marked(each), style }),
      count % 10 === 0 && h("small", count),
    );
  };
  return [h("div.counts-picture", { role: "img", "aria-label": summary }, cases.map(bar)), h("p.help", axes[1])];
}

/** Cards have many columns, so their grid is turned to fit a narrow screen. */
function grid({ cases, axes, vary }) {
  const [down, across] = vary === "cards" ? [1, 0] : [0, 1];
  const [rows, columns] = [down, across].map((side) => [...new Set(cases.map(({ at }) => at[side]))]);
  const cell = (row, column) => {
    const each = cases.find(({ at }) => at[down] === row && at[across] === column);
    return each ? h("td", marked(each), signed(each.margin, 1)) : h("td");
  };
  const line = (row) =>
    h(
      "tr",
      h("th", { scope: "row" }, rich(row)),
      columns.map((column) => cell(row, column)),
    );
  return [
    h("div.scroller", figures("grid-picture", [" ", ...columns.map(rich)], rows.map(line))),
    h("p.help", tr("Rows: {rows}. Columns: {columns}.", { rows: axes[down], columns: axes[across] })),
  ];
}

function draw(answer) {
  const row = (each) =>
    h(
      "tr",
      h("th", { scope: "row" }, rich(each.at.filter(Boolean).join(" · "))),
      [VERDICTS[each.verdict], rich(each.best), gain(each)].map((cell) => h("td", cell)),
    );
  const headings = [VARIED[answer.vary], tr("Verdict"), trc("column", "Move"), tr("Closing gains")];
  const key = ([verdict, name]) => h("span", h("i", { "data-verdict": verdict }), name);
  return [
    h("div.verdict", verdictText(answer)),
    h("h3", tr("What closing gains, in game points")),
    answer.axes[0] ? grid(answer) : bars(answer),
    h("p.legend", Object.entries(KEYS).map(key)),
    disclosure(tr("Every case"), h("div.scroller", figures("cases", headings, answer.cases.map(row)))),
  ];
}

/** It takes seconds, so it works only when it is asked. */
export class WhatIf {
  #buttons = h("div.line");
  #panel = new Estimate("what-if", tr("What if…?"), this.#buttons);

  element = this.#panel.element;

  /** `fields` are those of a position in which the player may close, or null. */
  offer(fields, hasPoints) {
    this.element.hidden = !fields;
    if (!fields) return this.#panel.say();
    const ask = (vary) =>
      this.#panel.ask({
        path: "schnapsen/what-if",
        fields: { ...fields, vary },
        draw,
        basis: () => null,
        exact: () => VARIED[vary],
      });
    const choice = ([vary, label]) =>
      (hasPoints || !vary.endsWith("points")) &&
      button(label, () => ask(vary), { class: "small", "data-vary": vary });
    render(this.#buttons, Object.entries(VARIED).map(choice));
  }
}

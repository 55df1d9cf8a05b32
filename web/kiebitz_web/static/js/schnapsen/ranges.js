// The range view: what the opponent may hold, and what each kind of hand does in the player's place.

import { chip, suitIcon } from "../art.js";
import { h, render } from "../dom.js";
import { Estimate } from "../estimate.js";
import { arrows } from "../keys.js";
import { tr, trc, trn } from "../language.js";
import { recall, remember } from "../storage.js";
import { capital, percent, rich, signed, verdictText } from "../text.js";

const COUNTS = [0, 1, 2, 3]; // of trumps and of top cards; the last stands for more too
const SOURCES = { network: tr("From the network"), equilibrium: tr("Equilibrium") };
const NOTICED = 0.015; // the least change in a chance that is shown
const RARE = 0.005; // the least frequency that is named
const FAINT = 0.015; // a kind with less of the range than this is drawn faintly

const countName = (count) => (count === COUNTS.at(-1) ? `${count}+` : count);

/** A chance, and how the opponent's last move changed it. */
export function chanceTile(key, label, chance, before) {
  const change = before == null ? 0 : chance - before;
  const moved =
    Math.abs(change) >= NOTICED && `${change > 0 ? "▲" : "▼"}${Math.round(Math.abs(100 * change))}`;
  return h(
    "li",
    {
      "data-card": key,
      style: { "--chance": chance },
      title: moved && tr("Before the last move: {chance}", { chance: percent(before) }),
    },
    label,
    h("span.chance", percent(chance)),
    moved && h("span.change", moved),
  );
}

function chances({ cards, marriages, last_move: move }) {
  const couple = ({ suit, chance, before }) =>
    chanceTile(suit, h("b", trc("a marriage", "KQ"), suitIcon(suit)), chance, before);
  return h(
    "div.part",
    h("h3", tr("The opponent's cards and marriages")),
    h(
      "ul.chances",
      cards.map(({ card, chance, before }) => chanceTile(card, chip(card), chance, before)),
      marriages.map(couple),
    ),
    move && h("p.help", tr("▲ and ▼ are the points by which {move} changed a chance.", { move: rich(move) })),
  );
}

function describe({ label, hands, share, example, moves, value }) {
  const move = ([name, frequency]) => h("span", rich(name), ` ${percent(frequency)}`);
  return [
    h(
      "p",
      h("b", capital(label)),
      ": ",
      trn("{n:,} hand, {share} of the range", "{n:,} hands, {share} of the range", hands, {
        share: percent(share),
      }),
      value != null && [", ", tr("worth {value}", { value: signed(value) })],
    ),
    h("p", h("span.help", tr("For example")), " ", rich(example)),
    h(
      "p.line.plays",
      Object.entries(moves)
        .filter(([, frequency]) => frequency >= RARE)
        .map(move),
    ),
  ];
}

/** Hands by their trumps and top cards. A bar is one kind of hand, coloured by what it plays. */
function kinds({ groups, actions, following }) {
  const detail = h("div.kind", { role: "status" });
  const colour = (action) => `does-${actions.findIndex((entry) => entry.action === action)}`;
  const choose = (group, control) => {
    for (const other of grid.querySelectorAll("button"))
      other.setAttribute("aria-pressed", other === control);
    render(detail, describe(group));
  };
  const bar = (group) => {
    const part = ({ action }) =>
      h(`span.${colour(action)}`, { style: { "flex-grow": 100 * (group.actions[action] ?? 0) } });
    return h(
      "button",
      {
        class: [group.yours && "yours", group.share < FAINT && "rare"].filter(Boolean).join(" "),
        "aria-label": group.label,
        "aria-pressed": String(group.yours),
        onclick: ({ currentTarget }) => choose(group, currentTarget),
      },
      h(
        "span.about",
        h("span", group.marriage > 0 && h("b", `${group.marriage} `), percent(group.share)),
        group.close >= RARE && h("b.closes", percent(group.close)),
      ),
      h("span.bar", actions.map(part)),
    );
  };
  const cell = (trumps, tops) =>
    h("td", groups.filter((group) => group.trumps === trumps && group.tops === tops).map(bar));
  const occurring = (name) => COUNTS.filter((count) => groups.some((group) => group[name] === count));
  const columns = occurring("tops");
  const row = (trumps) =>
    h(
      "tr",
      h("th", { scope: "row" }, countName(trumps)),
      columns.map((tops) => cell(trumps, tops)),
    );
  const grid = h(
    "table.kinds-of-hand",
    { onkeydown: arrows },
    h(
      "thead",
      h("tr", h("td"), h("th", { colspan: columns.length }, tr("Top cards"))),
      h(
        "tr",
        h("th", trc("in Schnapsen", "Trumps")),
        columns.map((tops) => h("th", { scope: "col" }, countName(tops))),
      ),
    ),
    h("tbody", occurring("trumps").map(row)),
  );
  const yours = groups.find((group) => group.yours);
  if (yours) render(detail, describe(yours));
  return h(
    "div.part",
    h(
      "h3",
      following
        ? tr("What each kind of hand answers in your place")
        : tr("What each kind of hand leads in your place"),
    ),
    grid,
    h(
      "p.legend",
      actions.map(({ action, label }) => h("span", h(`i.${colour(action)}`), label)),
      !following && h("span", h("b.closes", "%"), " ", trc("legend", "closes")),
      h("span", tr("grey: its share of all hands, faint if small; 20, 40: with a marriage; framed: yours")),
    ),
    detail,
  );
}

const draw = (view) => [
  h("div.verdict", verdictText(view)),
  chances(view),
  kinds(view),
  view.notes.map((note) => h("p.note", rich(note))),
];

/** It can take seconds, so it works only while it is switched on. */
export class Ranges {
  #box = h("input", { type: "checkbox", checked: recall("ranges") === "on" });
  #panel = new Estimate(
    "ranges",
    tr("Ranges"),
    h("label.check", this.#box, tr("Show what every hand would do here")),
  );
  #fields = null;

  element = this.#panel.element;

  constructor() {
    this.#box.addEventListener("change", () => {
      remember("ranges", this.#box.checked ? "on" : "off");
      this.show(this.#fields);
    });
  }

  /** `fields` are those of a complete position in which the player is to move, or null. */
  show(fields) {
    this.#fields = fields;
    this.element.hidden = !fields;
    if (!fields || !this.#box.checked) return this.#panel.say();
    this.#panel.ask({
      path: "schnapsen/ranges",
      fields,
      draw,
      basis: () => null,
      exact: (view) => SOURCES[view.source],
    });
  }
}

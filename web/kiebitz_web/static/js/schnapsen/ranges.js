// The range view: what the opponent probably holds, what the player's own hand does, and what others would do.

import { items } from "../address.js";
import { chip, suitIcon } from "../art.js";
import { disclosure, figures, h, render } from "../dom.js";
import { Estimate } from "../estimate.js";
import { tr, trc } from "../language.js";
import { recall, remember } from "../storage.js";
import { capital, howOften, percent, points, rich } from "../text.js";

const TRUMPS = [tr("No trump"), tr("One trump"), tr("Two trumps"), tr("Three or more")];
const SOURCES = { network: tr("From the network"), equilibrium: tr("Equilibrium") };
const NOTICED = 0.015; // the least change in a chance that is shown
const RARE = 0.005; // the least frequency that is named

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

const byChance = (entries) => entries.filter(({ chance }) => chance > 0).sort((a, b) => b.chance - a.chance);

function trumpCounts(groups) {
  const row = (name, trumps) => {
    const chance = groups.reduce((sum, group) => sum + (group.trumps === trumps ? group.share : 0), 0);
    const bar = h("span.bar", h("span", { style: { "flex-grow": chance } }));
    const shown = Math.min(1, Number(chance.toFixed(5))); // the shares come rounded
    return chance > 0 && h("li", { "data-trumps": trumps }, name, bar, h("span.chance", percent(shown)));
  };
  return h("ul.shares", TRUMPS.map(row));
}

function holdings({ cards, marriages, opp_groups: groups, last_move: move }) {
  const tiles = (title, entries, tile) =>
    entries.length > 0 && [h("p.help", title), h("ul.chances", entries.map(tile))];
  const single = ({ card, chance, before }) => chanceTile(card, chip(card), chance, before);
  const couple = ({ suit, chance, before }) =>
    chanceTile(suit, h("b", trc("a marriage", "KQ"), suitIcon(suit)), chance, before);
  const possible = byChance(cards);
  return h(
    "div.part",
    h("h3", tr("What the opponent holds")),
    tiles(
      tr("For certain"),
      possible.filter(({ chance }) => chance === 1),
      single,
    ),
    tiles(
      tr("Perhaps, the likeliest first"),
      possible.filter(({ chance }) => chance < 1),
      single,
    ),
    tiles(tr("A marriage"), byChance(marriages), couple),
    trumpCounts(groups),
    move && h("p.help", tr("▲ and ▼ are the points by which {move} changed a chance.", { move: rich(move) })),
  );
}

/** From the page's answer itself, so that the two cannot differ. */
function ownHand({ position, moves, best_moves: best }) {
  const row = (entry) =>
    h(
      "p",
      { "data-own": entry.move },
      rich(entry.move),
      howOften(entry.frequency),
      ": ",
      tr("{value} game points", { value: points(entry.value, entry.ci95 + entry.model_error) }),
    );
  return [
    h("h3", tr("What your own hand does")),
    h(
      "p.chips",
      items(position.hand).map((code) => chip(code)),
    ),
    moves.filter((entry) => best.includes(entry.move)).map(row),
  ];
}

function otherHands({ groups, actions }) {
  const closes = groups.some((group) => group.close >= RARE);
  const row = (group) => {
    const does = ({ action }) => group.actions[action] ?? 0;
    const usual = actions.reduce((most, other) => (does(other) > does(most) ? other : most));
    return h(
      "tr",
      { "data-kind": group.label },
      h("th", { scope: "row" }, capital(group.label)),
      h("td.share", percent(group.share)),
      h("td.does", usual.label, " ", h("span.help", percent(does(usual)))),
      closes && h("td", group.close >= RARE ? percent(group.close) : "–"),
    );
  };
  const headings = [
    trc("column", "Hand"),
    trc("column", "How likely"),
    trc("column", "Mostly plays"),
    closes && trc("column", "Closes"),
  ];
  return disclosure(
    tr("What other hands would do in your place"),
    h(
      "p.help",
      tr(
        "The hands that you might have, as the opponent sees it. A top card is one that nothing outside the hand beats in its suit.",
      ),
    ),
    figures("kinds-of-hand", headings, groups.toSorted((a, b) => b.share - a.share).map(row)),
  );
}

/** It can take seconds, so it works only while it is switched on. */
export class Ranges {
  #box = h("input", { type: "checkbox", checked: recall("ranges") === "on" });
  #panel = new Estimate(
    "ranges",
    tr("Ranges"),
    h("label.check", this.#box, tr("Show what the opponent probably holds")),
  );
  #own = h("div.part.own");
  #fields = null;

  element = this.#panel.element;

  constructor() {
    this.#box.addEventListener("change", () => {
      remember("ranges", this.#box.checked ? "on" : "off");
      this.show(this.#fields);
    });
  }

  /** `advice` is the answer for the same position. */
  showOwn(advice) {
    render(this.#own, ownHand(advice));
  }

  /** `fields` are those of a complete position in which the player is to move, or null. */
  show(fields) {
    this.#fields = fields;
    this.element.hidden = !fields;
    if (!fields) render(this.#own);
    if (!fields || !this.#box.checked) return this.#panel.say();
    this.#panel.ask({
      path: "schnapsen/ranges",
      fields,
      draw: (view) => [
        h("div.verdict", h("p.headline", rich(view.headline))),
        holdings(view),
        this.#own,
        otherHands(view),
        view.notes.map((note) => h("p.note", rich(note))),
      ],
      basis: () => null,
      exact: (view) => SOURCES[view.source],
    });
  }
}

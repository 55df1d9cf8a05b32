// A Schnapsen match against the computer, drawn from the person's view.

import { items } from "../address.js";
import { button, figures, h, panel } from "../dom.js";
import { levelName } from "../kept.js";
import { tr, trc } from "../language.js";
import { rich } from "../text.js";
import { basisOf, details, moveTable, verdict } from "./advice.js";
import { Chooser, cardOf } from "./choosing.js";
import { rulesName } from "./rules.js";
import { IN_PLAY, marking, table } from "./table.js";

const NAMES = { ...IN_PLAY, known: tr("Computer") };
const cardsOf = (trick) => trick.plays.map(({ move }) => cardOf(move));

/** The table as it will be after the exchange, so that the card taken can be led. */
function exchanged({ hand, trump }) {
  const jack = `J${trump[1]}`;
  return { hand: hand.replace(jack, trump), trump: jack };
}

function score(state) {
  const side = (name, needs) => h("div", h("b", needs), h("span.help", name));
  const sides = h(
    "div.needs",
    side(tr("You need"), state.game_points),
    side(tr("Computer needs"), state.opp_game_points),
  );
  const facts = { deal: state.deal, level: levelName(state.level), rules: rulesName(state.position) };
  return panel(tr("Deal {deal} · {level} · Rules: {rules}", facts), sides);
}

function history({ tricks, lead }) {
  const row = ({ plays, winner }, n) => {
    const cell = (seat) =>
      h(
        "td",
        { class: seat === winner && "took" },
        plays.filter((play) => play.seat === seat).map(({ move }) => rich(move)),
      );
    return h("tr", h("th", { scope: "row" }, n + 1), cell("me"), cell("opp"));
  };
  const rows = [...tricks, ...(lead ? [{ plays: [lead] }] : [])].map(row);
  return (
    rows.length > 0 &&
    panel(tr("Tricks"), figures("tricks", ["#", trc("player", "You"), tr("Computer")], rows))
  );
}

export class SchnapsenScreen {
  constructor(state, act, redraw) {
    Object.assign(this, { state, act, redraw });
    this.mine = state.status === "running" && state.turn === "me";
    this.waits = state.status === "running" && state.turn === "opp";
    this.chooser = new Chooser(this.mine ? state.actions : []);
  }

  table(hint) {
    const { state, chooser } = this;
    const taken = (seat) =>
      state.tricks
        .filter(({ winner }) => winner === seat)
        .flatMap(cardsOf)
        .join(" ");
    const last = !state.lead && state.tricks.at(-1);
    const view = {
      ...state.position,
      ...(state.face_down > 0 && { unseen: "" }), // counting the cards is the player's job
      ...(chooser.has("exchange") && exchanged(state.position)),
      opp_cards: state.opp_cards,
      face_down: state.face_down,
      won: taken("me"),
      lost: taken("opp"),
      trick: last ? cardsOf(last) : items(state.position.led),
    };
    // The marked card plays the whole of the hint, unless the switches ask for something else.
    const hinted = hint && (chooser.plain || chooser.moveWith(cardOf(hint.best)) === hint.best) && hint.best;
    const propsOf = (zone, code) => {
      const mark = ["hand", "trump"].includes(zone) && marking(hinted, code);
      if (mark.class) return { ...mark, onclick: () => this.act(hinted) };
      if (zone !== "hand") return {};
      return { onclick: () => this.act(chooser.moveWith(code)), disabled: !chooser.cards.includes(code) };
    };
    const led = last ? (last.winner === "me" ? tr("You took") : tr("Computer took")) : tr("Trick");
    return table(view, { propsOf, names: { ...NAMES, led } });
  }

  prompt() {
    const { state } = this;
    if (state.winner)
      return [
        state.result.text,
        " ",
        state.winner === "me" ? tr("You win the match.") : tr("The computer wins the match."),
      ];
    if (state.status !== "running") return tr("This match was left undecided.");
    if (state.result) return state.result.text;
    if (this.waits) return tr("The computer is thinking…");
    return state.lead
      ? rich(tr("The computer plays {move}. Your answer?", { move: state.lead.move }))
      : tr("Your lead.");
  }

  controls() {
    const next = this.state.result && this.state.actions.length > 0;
    return [
      this.chooser.switches(this.redraw),
      next && button(tr("Next deal"), () => this.act("continue"), { class: "primary" }),
    ];
  }

  side() {
    return [score(this.state), history(this.state)];
  }

  /** Whether there is anything to review yet. */
  get started() {
    return this.state.tricks.length > 0 || this.state.deal > 1;
  }

  ending = tr("End the match");

  hint = {
    draw: (advice) => [verdict(advice), moveTable(advice, { onMove: this.act }), details(advice)],
    basis: basisOf,
  };
}

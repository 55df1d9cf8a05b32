// Fipsen against three computer players, drawn from the person's view.

import { items } from "../address.js";
import { chip, suitIcon, suitWord } from "../art.js";
import { button, figures, h, panel } from "../dom.js";
import { tr, trc, trn } from "../language.js";
import { rich, signed } from "../text.js";
import { basisOf, drawAdvice } from "./advice.js";
import { actionName, callButtons, callList, callName, callsOf, glossary, withTrumps } from "./calls.js";
import { NAMES, PLAYERS, scoreSheet } from "./sheet.js";
import { placeOf, table, tricksOf } from "./table.js";

const CLOCKWISE = PLAYERS.map((player) => NAMES[player]);
const PROMPTS = {
  auction: tr("Your call."),
  skat: tr("You are the declarer. Do you take up the skat?"),
  trumps: tr("Name trumps."),
  play: tr("Your card."),
  durch: tr("Your bid is made. Stop, or play on for all five tricks?"),
};

export class FipsenScreen {
  #chosen = []; // to put away

  constructor(state, act, redraw) {
    Object.assign(this, { state, act, redraw });
    this.running = state.status === "running";
    this.mine = this.running && state.turn === state.seat;
    this.waits = this.running && state.turn !== null && !this.mine;
    this.started = state.deal > 1 || state.turn === null;
  }

  #name = (seat) => CLOCKWISE[placeOf(this.state, seat)];

  #pick(code) {
    if (this.state.phase !== "discard") return this.act(code);
    this.#chosen = this.#chosen.includes(code)
      ? this.#chosen.filter((other) => other !== code)
      : [...this.#chosen, code];
    this.redraw();
  }

  table(hint) {
    const { actions, phase } = this.state;
    const discarding = this.mine && phase === "discard";
    return table(this.state, CLOCKWISE, (code) => ({
      onclick: () => this.#pick(code),
      disabled: !(discarding || actions.includes(code)),
      "aria-pressed": discarding && String(this.#chosen.includes(code)),
      class: items(hint?.action).includes(code) && "hinted",
    }));
  }

  #outcome() {
    const { declarer, contract, tricks, scores } = this.state.result;
    if (!declarer) return tr("All passed, so the cards are dealt again.");
    const [mine, made] = [declarer === "me", scores[declarer] > 0];
    const facts = {
      name: NAMES[declarer],
      contract: contract && callName(contract),
      score: signed(scores[declarer], 0),
    };
    if (!contract)
      return mine
        ? tr("You had a Siebener Fips: {score}.", facts)
        : tr("{name} had a Siebener Fips: {score}.", facts);
    if (mine && made)
      return trn(
        "You made {contract} with {n} trick: {score}.",
        "You made {contract} with {n} tricks: {score}.",
        tricks,
        facts,
      );
    if (mine)
      return trn(
        "You lost {contract} with {n} trick: {score}.",
        "You lost {contract} with {n} tricks: {score}.",
        tricks,
        facts,
      );
    if (made)
      return trn(
        "{name} made {contract} with {n} trick: {score}.",
        "{name} made {contract} with {n} tricks: {score}.",
        tricks,
        facts,
      );
    return trn(
      "{name} lost {contract} with {n} trick: {score}.",
      "{name} lost {contract} with {n} tricks: {score}.",
      tricks,
      facts,
    );
  }

  prompt() {
    const { phase, turn, drawn } = this.state;
    if (!this.running) return tr("This evening is over.");
    if (this.waits) return tr("{name} is thinking…", { name: this.#name(turn) });
    if (phase === "discard")
      return trn("Choose {n} card to put away.", "Choose {n} cards to put away.", items(drawn).length);
    return PROMPTS[phase] ?? this.#outcome();
  }

  controls() {
    const { phase, actions, drawn } = this.state;
    const choice = (action) =>
      button(actionName(action, phase), () => this.act(action), {
        "data-action": action,
        "data-key": action,
      });
    if (!this.running || this.waits || phase === "play") return [];
    if (phase === "over") return button(tr("Next deal"), () => this.act("continue"), { class: "primary" });
    if (phase === "auction") return h("div.calling", callButtons(actions, this.act));
    if (phase !== "discard") return actions.map(choice);
    const disabled = this.#chosen.length !== items(drawn).length;
    return button(trc("button", "Put away"), () => this.act(this.#chosen.join(" ")), {
      class: "primary",
      disabled,
    });
  }

  /** What the declarer has bid, may still play, took up and put away. */
  #contract() {
    const { declarer, bid, contract, trump, open_contracts: open, took_skat, drawn, discard } = this.state;
    const held = callsOf(this.state.auction).findLast(([, call]) => call !== "pass")?.[1] === "hold";
    const owed = held && bid.includes(" "); // an option, of the declarer's choice
    const facts = [
      [tr("Declarer"), this.#name(declarer)],
      [trc("noun", "Bid"), callName(bid)],
      [tr("Contract"), contract && withTrumps(callName(contract), [suitIcon(trump), " ", suitWord(trump)])],
      [owed ? tr("You owe one of") : tr("You may play"), !contract && open?.map(callName).join(", ")],
      [
        tr("Skat"),
        drawn ? rich(drawn) : took_skat !== null && (took_skat ? tr("Taken up") : tr("Left alone")),
      ],
      [trc("cards that were", "Put away"), discard && rich(discard)],
    ];
    const fact = ([name, value]) => value && [h("dt", name), h("dd", value)];
    return panel(tr("Contract"), h("dl.format.contract", facts.map(fact)));
  }

  #tricks() {
    const row = ({ plays, winner }, n) => {
      const cell = (name) => {
        const play = plays.find(({ seat }) => this.#name(seat) === name);
        return h("td", { class: play && play.seat === winner && "took" }, play && chip(play.code));
      };
      return h("tr", h("th", { scope: "row" }, n + 1), CLOCKWISE.map(cell));
    };
    return panel(tr("Tricks"), figures("tricks", ["#", ...CLOCKWISE], tricksOf(this.state).map(row)));
  }

  side() {
    const { deal, sheet, auction, first_lead, declarer, plays } = this.state;
    return [
      declarer && this.#contract(),
      plays && this.#tricks(),
      panel(tr("Auction"), auction && callList(auction, this.#name), glossary()),
      panel(
        first_lead === "declarer"
          ? tr("Deal {deal} · declarer leads first", { deal })
          : tr("Deal {deal} · forehand leads first", { deal }),
        scoreSheet(sheet, (player) => NAMES[player]),
      ),
    ];
  }

  ending = tr("End the evening");
  hint = { draw: (hint) => drawAdvice(hint.answer, hint), basis: (hint) => basisOf(hint.answer) };
}

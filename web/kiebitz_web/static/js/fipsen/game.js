// Fipsen against three computer players, drawn from the person's view.

import { items } from "../address.js";
import { card, cardBack, suitIcon, suitWord } from "../art.js";
import { button, figures, h, panel } from "../dom.js";
import { arrows } from "../keys.js";
import { counted, signed } from "../text.js";
import { basisOf, drawAdvice } from "./advice.js";
import { callButtons, callList, callName, callsOf } from "./calls.js";

const NAMES = ["You", "West", "North", "East"];
const LABELS = { skat: "Take the skat", hand: "Play Hand", stop: "Stop", durch: "Play on for Durch" };
const PROMPTS = {
  auction: "Your call.",
  skat: "You are the declarer. Do you take up the skat?",
  trumps: "Name trumps.",
  play: "Your card.",
  durch: "Your bid is made. Stop, or play on for all five tricks?",
};

export class FipsenScreen {
  #chosen = []; // to put away

  constructor(state, act, redraw) {
    Object.assign(this, { state, act, redraw });
    this.mine = state.turn === state.seat;
    this.waits = state.turn !== null && !this.mine;
  }

  #player = (seat) => this.state.players.findIndex((player) => player.seat === seat);
  #name = (seat) => NAMES[this.#player(seat)];

  #pick(code) {
    if (this.state.phase !== "discard") return this.act(code);
    this.#chosen = this.#chosen.includes(code)
      ? this.#chosen.filter((other) => other !== code)
      : [...this.#chosen, code];
    this.redraw();
  }

  #hand(hint) {
    const { hand, actions, phase } = this.state;
    const draw = (code) =>
      card(code, {
        onclick: () => this.#pick(code),
        disabled: !(phase === "discard" || actions.includes(code)),
        "aria-pressed": phase === "discard" && String(this.#chosen.includes(code)),
        class: items(hint?.action).includes(code) && "hinted",
      });
    return items(hand).map(draw);
  }

  /** What a seat last said or, once the play has begun, its tricks. */
  #remark(seat) {
    const { auction, contract, declarer, trump, winners } = this.state;
    if (!contract)
      return callName(callsOf(auction).findLast(([caller]) => Number(caller) === seat)?.[1] ?? "");
    const tricks = counted(winners.filter((winner) => winner === seat).length, "trick");
    return seat === declarer ? [h("b", callName(contract)), " in ", suitWord(trump), `: ${tricks}`] : tricks;
  }

  /** The trick being played; a finished one stays until the next lead. */
  #trick() {
    const { plays, played_by, winners } = this.state;
    const cards = items(plays);
    const number = Math.floor((cards.length - 1) / 4);
    const lying = (code, n) => {
      const seat = played_by[4 * number + n];
      return card(code, { class: `p${this.#player(seat)}${winners[number] === seat ? " winner" : ""}` });
    };
    return h("div.trick", { role: "group", "aria-label": "Trick" }, cards.slice(4 * number).map(lying));
  }

  table(hint) {
    const { players, turn } = this.state;
    const place = ({ seat, cards }, n) =>
      h(
        `div.seat.p${n}${seat === turn ? ".on-turn" : ""}`,
        h("span.name", h("b", NAMES[n]), ` · seat ${seat}`),
        h("span.said", this.#remark(seat)),
        h("div.cards", { onkeydown: arrows }, n ? Array.from({ length: cards }, cardBack) : this.#hand(hint)),
      );
    return h("div.felt.fipsen", players.map(place), this.#trick());
  }

  prompt() {
    const { phase, turn, summary, drawn } = this.state;
    if (this.waits) return `${this.#name(turn)} is thinking…`;
    if (phase === "discard") return `Choose ${counted(items(drawn).length, "card")} to put away.`;
    return (
      PROMPTS[phase] ??
      summary.replace(/^Seat (\d)/, (words, seat) => `${words} (${this.#name(Number(seat))})`)
    );
  }

  controls() {
    const { phase, actions, drawn } = this.state;
    const choice = (action, label) =>
      button(label, () => this.act(action), { "data-action": action, "data-key": action });
    if (this.waits || phase === "play") return [];
    if (phase === "over") return button("Next deal", () => this.act("continue"), { class: "primary" });
    if (phase === "auction") return h("div.calling", callButtons(actions, this.act));
    if (phase === "discard") {
      const disabled = this.#chosen.length !== items(drawn).length;
      return button("Put away", () => this.act(this.#chosen.join(" ")), { class: "primary", disabled });
    }
    const naming = (action) => [suitIcon(action[0]), suitWord(action[0]), callName(action.slice(1))];
    return actions.map((action) => choice(action, phase === "trumps" ? naming(action) : LABELS[action]));
  }

  side() {
    const { deal, players, auction, first_lead } = this.state;
    const row = ({ total }, n) =>
      h("tr", h("th", { scope: "row" }, NAMES[n]), h("td.figure", total ? signed(total, 0) : 0));
    return [
      panel(
        `Deal ${deal} · ${first_lead} leads first`,
        figures("totals", ["Player", "Score"], players.map(row)),
      ),
      auction && panel("Auction", callList(auction, this.#name)),
    ];
  }

  hint = { draw: (hint) => drawAdvice(hint.answer, hint.summary), basis: (hint) => basisOf(hint.answer) };
}

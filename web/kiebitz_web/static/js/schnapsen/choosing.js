// Choosing a move by its card. The server lists the legal moves, each as its words and then its card.

import { button, h } from "../dom.js";
import { tr } from "../language.js";

export const LABELS = { exchange: tr("Exchange"), close: tr("Close the stock"), marry: tr("Marry") };
const WORDS = Object.keys(LABELS);

export const cardOf = (move) => move.slice(-2);

export class Chooser {
  #on = new Set();

  constructor(moves) {
    this.moves = moves;
  }

  /** The moves that have every word that is switched on. Exchanging and closing happen only when asked for. */
  #fitting(words = this.#on) {
    const fits = (move, word) =>
      move.includes(word) === words.has(word) || (word === "marry" && !words.has(word));
    return this.moves.filter((move) => WORDS.every((word) => fits(move, word)));
  }

  get cards() {
    return this.#fitting().map(cardOf);
  }

  /** Whether no switch is on. */
  get plain() {
    return this.#on.size === 0;
  }

  has(word) {
    return this.#on.has(word);
  }

  /** Whether the word is a choice. A marriage that is always announced is none. */
  offers(word) {
    const isChoice = (move) => word !== "marry" || this.moves.includes(move.replace("marry ", ""));
    return this.moves.some((move) => move.includes(word) && isChoice(move));
  }

  /** The plainest fitting move with this card. */
  moveWith(code) {
    return this.#fitting()
      .filter((move) => cardOf(move) === code)
      .sort((a, b) => a.length - b.length)[0];
  }

  switches(onChange) {
    const flip = (word) => {
      if (!this.#on.delete(word)) this.#on.add(word);
      if (!this.#fitting().length) this.#on = new Set(this.has(word) ? [word] : []);
      onChange();
    };
    const offered = WORDS.filter((word) => this.offers(word));
    const control = (word) =>
      button(LABELS[word], () => flip(word), { "aria-pressed": String(this.has(word)) });
    return offered.length > 0 && h("span.switches", offered.map(control));
  }
}

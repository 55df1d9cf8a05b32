// Choosing a move by its card. The server lists the legal moves; this only sorts them by their words.

import { button, h } from "../dom.js";

const LABELS = { exchange: "Exchange", close: "Close the stock", marry: "Marry" };
const WORDS = Object.keys(LABELS);
const cardOf = (move) => move.slice(-2);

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

  has(word) {
    return this.#on.has(word);
  }

  /** The plainest fitting move with this card. */
  moveWith(code) {
    return this.#fitting()
      .filter((move) => cardOf(move) === code)
      .sort((a, b) => a.length - b.length)[0];
  }

  /** A switch for each word that some move has. A marriage that is always announced needs none. */
  switches(onChange) {
    const flip = (word) => {
      if (!this.#on.delete(word)) this.#on.add(word);
      if (!this.#fitting().length) this.#on = new Set(this.has(word) ? [word] : []);
      onChange();
    };
    const isChoice = (move, word) => word !== "marry" || this.moves.includes(move.replace("marry ", ""));
    const offered = WORDS.filter((word) =>
      this.moves.some((move) => move.includes(word) && isChoice(move, word)),
    );
    const control = (word) =>
      button(LABELS[word], () => flip(word), { "aria-pressed": String(this.has(word)) });
    return offered.length > 0 && h("span.switches", offered.map(control));
  }
}

// Moves and contracts are written alike in every language, as in "close AD" and "3 hand". Here they get the page's words.

import { trc } from "./language.js";

const MOVES = {
  "exchange close marry": (card) => trc("move", "exchange close marry {card}", { card }),
  "exchange close": (card) => trc("move", "exchange close {card}", { card }),
  "exchange marry": (card) => trc("move", "exchange marry {card}", { card }),
  "close marry": (card) => trc("move", "close marry {card}", { card }),
  exchange: (card) => trc("move", "exchange {card}", { card }),
  close: (card) => trc("move", "close {card}", { card }),
  marry: (card) => trc("move", "marry {card}", { card }),
  draw: (card) => trc("move", "draw {card}", { card }),
};
const WORDS = {
  exchange: trc("on a card", "exchange"),
  close: trc("on a card", "close"),
  marry: trc("on a card", "marry"),
  hand: trc("in a contract", "hand"),
  ruten: trc("in a contract", "ruten"),
  durch: trc("in a contract", "durch"),
  kieker: trc("in a contract", "kieker"),
};
const MOVE = new RegExp(`\\b(${Object.keys(MOVES).join("|")}) ([TJQKA][SHCD])\\b`, "g");
const CONTRACT = /\b(?:[2-5]|kieker)(?: (?:hand|ruten|durch))*\b/g;

export const moveWord = (word) => WORDS[word] ?? word;

export const spoken = (text) =>
  text
    .replace(MOVE, (_, words, card) => MOVES[words](card))
    .replace(CONTRACT, (contract) => contract.split(" ").map(moveWord).join(" "));

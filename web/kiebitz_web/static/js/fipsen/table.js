// The Fipsen table, seen from one seat. The game, the review and the trainer all draw this.

import { items, link, only } from "../address.js";
import { card, cardBack, suitWord } from "../art.js";
import { h } from "../dom.js";
import { arrows } from "../keys.js";
import { tr, trc, trn } from "../language.js";
import { callName, callsOf, withTrumps } from "./calls.js";

const HAND_SIZE = 5;

/** How many places to the left of the view's own seat another sits. */
export const placeOf = (view, seat) => (seat - view.seat + 4) % 4;

/** The tricks so far, each as its `plays` and, once it is complete, its `winner`. */
export function tricksOf({ plays, played_by, winners }) {
  const all = items(plays).map((code, n) => ({ code, seat: played_by[n] }));
  const trick = (_, n) => ({ plays: all.slice(4 * n, 4 * n + 4), winner: winners[n] });
  return Array.from({ length: Math.ceil(all.length / 4) }, trick);
}

/** What a seat last said or, once the play has begun, its tricks. */
function remark({ auction, contract, declarer, trump, winners }, seat) {
  if (!contract) return callName(callsOf(auction).findLast(([caller]) => Number(caller) === seat)?.[1] ?? "");
  const tricks = trn("{n} trick", "{n} tricks", winners.filter((winner) => winner === seat).length);
  return seat === declarer
    ? [withTrumps(h("b", callName(contract)), suitWord(trump)), `: ${tricks}`]
    : tricks;
}

/** `names` run clockwise from the view's seat. `propsOf(card)` can make a card of the hand a button. */
export function table(view, names, propsOf) {
  const own = (code) =>
    card(code, {
      "data-tag": items(view.drawn).includes(code) && trc("on a card", "skat"),
      ...propsOf(code),
    });
  const place = (name, n) => {
    const seat = ((view.seat - 1 + n) % 4) + 1;
    const length = HAND_SIZE - view.played_by.filter((other) => other === seat).length;
    return h(
      `div.seat.p${n}${seat === view.turn ? ".on-turn" : ""}`,
      h("span.name", h("b", name), " · ", tr("seat {seat}", { seat })),
      h("span.said", remark(view, seat)),
      h("div.cards", { onkeydown: arrows }, n ? Array.from({ length }, cardBack) : items(view.hand).map(own)),
    );
  };
  // A finished trick stays until the next lead.
  const { plays = [], winner } = tricksOf(view).at(-1) ?? {};
  const lying = ({ code, seat }) =>
    card(code, { class: `p${placeOf(view, seat)}${winner === seat ? " winner" : ""}` });
  return h(
    "div.felt.fipsen",
    names.map(place),
    h("div.trick", { role: "group", "aria-label": tr("Trick") }, plays.map(lying)),
  );
}

/** The table at a decision, with the cards of its action marked. */
export const decisionTable = (view, action, names) =>
  table(view, names, (code) => ({ class: items(action).includes(code) && "hinted" }));

/** The address of a view on the Fipsen board, which ends where the play begins. */
export function boardLink(view) {
  if (view.contract) return null;
  const drawn = items(view.drawn);
  const hand = items(`${view.hand} ${view.discard}`).filter((code) => !drawn.includes(code));
  const setting = only(view, ["seat", "auction", "first_lead", "option_ranking", "opponents"]);
  return link("/fipsen", { hand: hand.join(" "), ...setting, skat: view.drawn });
}

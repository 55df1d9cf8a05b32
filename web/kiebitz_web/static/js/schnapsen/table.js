// The Schnapsen table, seen from one seat. The board, the game, the review and the trainer all draw this.

import { items } from "../address.js";
import { SUITS, card, cardBack, chip, isCard, nameOf, slot, suitIcon } from "../art.js";
import { h } from "../dom.js";
import { errorSlot } from "../forms.js";
import { arrows } from "../keys.js";
import { FIELDS, tr, trc, trn } from "../language.js";
import { moveWord } from "../moves.js";

export const labelOf = (name) => FIELDS.schnapsen[name].label;

export const ZONES = Object.fromEntries(
  ["hand", "trump", "won", "lost", "played", "known", "led", "unseen"].map((name) => [
    name,
    name === "trump" ? tr("Face-up card") : labelOf(name), // the field also takes a bare suit
  ]),
);
/** The fields that hold the cards of other zones too. */
export const PARTS = { played: ["won", "lost"], unseen: ["known"] };

/** The zones' names where nobody is setting the position up. */
export const IN_PLAY = {
  known: tr("Opponent"),
  hand: trc("player", "You"),
  trump: tr("Stock"),
  led: tr("Trick"),
  unseen: tr("Unseen"),
};

const HANDS = { me: "hand", opp: "known" };

const times = (number, make) => Array.from({ length: Math.max(0, number) }, make);
const without = (cards, others) => cards.filter((code) => !others.includes(code));

/** The cards of a zone. That of the face-up card may hold a suit. */
export function cardsIn(fields, zone) {
  const inParts = (PARTS[zone] ?? []).flatMap((part) => items(fields[part]));
  return without(items(fields[zone]), inParts).filter((code) => zone === "trump" || isCard(code));
}

/** What the opponent has shown; or the whole hand, once no other cards are left that it could be. */
function heldByOpponent(view) {
  const possible = without(items(view.unseen), items(view.not_held));
  return possible.length === view.opp_cards ? possible.join(" ") : view.known;
}

function tally(points, pending) {
  if (points == null) return null;
  const counted = trn("{points} point", "{points} points", Number(points), { points: h("b", points) });
  return h("span.tally", counted, pending > 0 && [", ", tr("{points} pending", { points: pending })]);
}

function stock(view, drawCard) {
  const pile =
    view.face_down !== 0 && h("span.pile", cardBack(), view.face_down && h("b.count", view.face_down));
  const trump = isCard(view.trump)
    ? drawCard(view.trump)
    : slot(SUITS.includes(view.trump) && suitIcon(view.trump));
  return [pile, trump, view.closed_by && h("span.stamp", trc("stock", "Closed"))];
}

/**
 * `given` holds a position's fields and those of its `table`, and `trick` for the cards in the middle.
 * `propsOf(zone, card)` can make a card a button. With `editing`, a click makes a zone the `active` one, and
 * each card for which `takeBack(zone, card)` gives a handler can be taken back; the others follow from those.
 */
export function table(given, { propsOf = () => ({}), editing = null, names = {} } = {}) {
  const view = { ...given, known: heldByOpponent(given) };

  function drawn(name, code, draw) {
    const takeBack = editing?.takeBack(name, code);
    if (!takeBack) return draw(code, editing ? { class: "implied" } : propsOf(name, code));
    const face = draw(code, name === "hand" ? propsOf(name, code) : { onclick: takeBack });
    const cross = {
      type: "button",
      "aria-label": tr("Take back the {card}", { card: nameOf(code) }),
      onclick: takeBack,
    };
    return draw === chip ? face : h("span.placed", face, h("button.cross", cross, "×"));
  }

  const cards = (name, draw) => cardsIn(view, name).map((code) => drawn(name, code, draw));
  const [hand, known] = [cards("hand", card), cards("known", card)];
  const trick = view.trick ?? cardsIn(view, "led");

  function zone(name, content, extra) {
    const title = names[name] ?? ZONES[name];
    const closer = name === HANDS[view.closed_by] && !editing && h("span.closer", trc("a player", "closed"));
    const props = {
      "data-zone": name,
      class: editing?.active === name && "active",
      role: "group",
      "aria-label": title,
      onclick: editing && ((event) => event.target.closest("button") || editing.choose(name)),
    };
    return h(
      "div.zone",
      props,
      h("div.caption", h("span.title", title), closer, extra),
      h("div.cards", { onkeydown: arrows }, content),
    );
  }

  const pile = (name, content, extra) =>
    editing || content.length ? zone(name, content, extra) : h("div.zone.unused");
  const tricks = (name) => pile(name, cards(name, chip), editing?.sum(name));
  const unseen = cards("unseen", chip);
  return h(
    `div.felt.schnapsen${editing ? ".editing" : ""}`,
    zone(
      "known",
      [known, times((view.opp_cards ?? 5) - known.length, cardBack)],
      tally(view.opp_points, view.opp_pending),
    ),
    tricks("lost"),
    editing && errorSlot("known", "lost"),
    h(
      "div.middle",
      zone(
        "trump",
        stock(view, (code) => drawn("trump", code, card)),
      ),
      zone("led", trick.length ? trick.map((code) => drawn("led", code, card)) : slot()),
    ),
    pile("played", cards("played", chip)),
    editing && errorSlot("trump", "led", "played"),
    zone(
      "hand",
      [hand, times(editing ? 5 - hand.length : 1 - hand.length, () => slot())],
      tally(view.points, view.pending),
    ),
    tricks("won"),
    editing && errorSlot("hand", "won"),
    (editing || unseen.length > 0) &&
      zone("unseen", unseen, h("span.aside", tr("in the opponent's hand or the stock"))),
    editing && errorSlot("unseen"),
  );
}

/** The view with the follower's card, if any, taken from that hand and laid on the lead. */
export function withReply(view, reply) {
  if (!reply) return view;
  const less = (name) => without(items(view[name]), [reply]).join(" ");
  return {
    ...view,
    trick: [view.led, reply],
    hand: less("hand"),
    known: less("known"),
    unseen: less("unseen"),
    opp_cards: view.opp_cards - (view.waiting ? 1 : 0),
  };
}

/** What lies on the table of a complete position that is the player's to move in. */
export function lying({ hand, unseen, trump, led }, pack) {
  const opp_cards = items(hand).length - (led ? 1 : 0);
  const played = without(pack, items([hand, unseen, trump, led].join(" "))).join(" ");
  return { opp_cards, face_down: items(unseen).length - opp_cards, played };
}

/** For `propsOf`: the card of a move is marked, with what else the move does. */
export function marking(move, code) {
  const words = move ? move.split(" ") : [];
  return words.pop() === code ? { class: "hinted", "data-tag": words.map(moveWord).join(", ") || null } : {};
}

// The Schnapsen table, seen from one seat. The board, the game, the review and the trainer all draw this.

import { items } from "../address.js";
import { SUITS, card, cardBack, chip, isCard, slot, suitIcon } from "../art.js";
import { h } from "../dom.js";
import { errorSlot } from "../forms.js";
import { arrows } from "../keys.js";

export const ZONES = {
  hand: "Your hand",
  trump: "Face-up card",
  won: "Your tricks",
  lost: "Their tricks",
  played: "Played",
  known: "Opponent's hand",
  led: "Opponent's lead",
};

const times = (number, make) => Array.from({ length: Math.max(0, number) }, make);

function tally(points, pending) {
  return points != null && h("span.tally", h("b", points), " points", pending > 0 && `, ${pending} pending`);
}

function stock(view, drawCard) {
  const pile =
    view.face_down !== 0 && h("span.pile", cardBack(), view.face_down && h("b.count", view.face_down));
  const trump = isCard(view.trump)
    ? drawCard(view.trump)
    : slot(SUITS.includes(view.trump) && suitIcon(view.trump));
  return [pile, trump, view.closed_by && h("span.stamp", "Closed")];
}

/**
 * `view` holds a position's fields and those of its `table`, and `trick` for the cards in the middle.
 * `propsOf(zone, card)` can make a card a button. With `editing`, a click makes a zone the `active` one.
 */
export function table(view, { propsOf = () => ({}), editing = null, names = {} } = {}) {
  const cards = (name, draw) =>
    items(view[name])
      .filter(isCard)
      .map((code) => draw(code, propsOf(name, code)));
  const owned = [...items(view.won), ...items(view.lost)];
  const ownerless = items(view.played).filter((code) => isCard(code) && !owned.includes(code));
  const [hand, known] = [cards("hand", card), cards("known", card)];
  const trick = view.trick ?? items(view.led).filter(isCard);

  function zone(name, content, extra) {
    const title = names[name] ?? ZONES[name];
    const active = editing?.active === name;
    const heading = editing
      ? h(
          "button.title",
          { type: "button", "aria-pressed": String(active), "data-key": `zone ${name}` },
          title,
        )
      : h("span.title", title);
    const onclick =
      editing && ((event) => event.target.closest("[data-art]:is(button)") || editing.choose(name));
    const props = {
      "data-zone": name,
      class: active && "active",
      role: "group",
      "aria-label": title,
      onclick,
    };
    return h(
      "div.zone",
      props,
      h("div.caption", heading, extra),
      h("div.cards", { onkeydown: arrows }, content),
    );
  }

  const pile = (name, content) =>
    editing || content.length ? zone(name, content, editing?.sum(name)) : h("div.zone.unused");
  return h(
    `div.felt.schnapsen${editing ? ".editing" : ""}`,
    zone(
      "known",
      [known, times((view.opp_cards ?? 5) - known.length, cardBack)],
      tally(view.opp_points, view.opp_pending),
    ),
    pile("lost", cards("lost", chip)),
    editing && errorSlot("known", "lost"),
    h(
      "div.middle",
      zone(
        "trump",
        stock(view, (code) => card(code, propsOf("trump", code))),
      ),
      zone("led", trick.length ? trick.map((code) => card(code, propsOf("led", code))) : slot()),
    ),
    pile(
      "played",
      ownerless.map((code) => chip(code, propsOf("played", code))),
    ),
    editing && errorSlot("trump", "led", "played", "unseen"),
    zone(
      "hand",
      [hand, times(editing ? 5 - hand.length : 1 - hand.length, () => slot())],
      tally(view.points, view.pending),
    ),
    pile("won", cards("won", chip)),
    editing && errorSlot("hand", "won"),
  );
}

/** The zones' names where nobody is setting the position up. */
export const IN_PLAY = { known: "Opponent", hand: "You", trump: "Stock", led: "Trick" };

/** The view with the follower's card, if any, taken from that hand and laid on the lead. */
export function withReply(view, reply) {
  if (!reply) return view;
  const without = (cards) =>
    items(cards)
      .filter((code) => code !== reply)
      .join(" ");
  const opp_cards = view.opp_cards - (view.waiting ? 1 : 0);
  return {
    ...view,
    trick: [view.led, reply],
    hand: without(view.hand),
    known: without(view.known),
    opp_cards,
  };
}

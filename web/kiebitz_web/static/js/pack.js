// A pack laid out to pick cards from.

import { card } from "./art.js";
import { h } from "./dom.js";
import { arrows } from "./keys.js";

/** `taken` cards are dimmed, but can be picked again; those that are not `open` cannot be picked at all. */
export function pack(label, cards, onPick, { taken = [], open = cards, draw = card } = {}) {
  const choice = (code) =>
    draw(code, {
      onclick: () => onPick(code),
      "aria-pressed": String(taken.includes(code)),
      disabled: !open.includes(code),
    });
  return h(
    `div.pack.of-${cards.length}`,
    { role: "group", "aria-label": label, onkeydown: arrows },
    cards.map(choice),
  );
}

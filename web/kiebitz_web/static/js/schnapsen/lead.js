// What the opponent did with a lead that is being set up. Each switch stands for fields of the position.

import { items } from "../address.js";
import { isCard } from "../art.js";
import { button, h } from "../dom.js";
import { tr } from "../language.js";
import { LABELS } from "./choosing.js";
import { ROOM, zoneOf } from "./setup.js";

const PARTNERS = { K: "Q", Q: "K" };
const mayHold = (fields, code) => [undefined, "unseen", "known"].includes(zoneOf(fields, code));
const without = (text, item) => items(text).filter((other) => other !== item);
const hasMarried = ({ led, opp_marriages }) => led?.[0] in PARTNERS && items(opp_marriages).includes(led[1]);

function exchanging(fields) {
  const { trump, led, opp_exchanged: taken } = fields;
  const jack = `J${trump[1]}`;
  const swapped = (from, to) =>
    Object.fromEntries(["unseen", "known"].map((zone) => [zone, fields[zone]?.replace(from, to)]));
  if (taken && trump === jack)
    return [
      true,
      { trump: taken, opp_exchanged: "", ...swapped(taken, jack), ...(led === taken && { led: "" }) },
    ];
  const may = isCard(trump) && mayHold(fields, jack);
  return [false, may && { trump: jack, opp_exchanged: trump, ...swapped(jack, trump) }];
}

function closing({ trump, hand, closed_by }) {
  if (closed_by === "opp") return [true, { closed_by: "" }];
  return [false, isCard(trump) && items(hand).length === ROOM.hand && { closed_by: "opp" }];
}

function marrying(fields) {
  const { led, opp_marriages: suits } = fields;
  if (!(led?.[0] in PARTNERS && mayHold(fields, PARTNERS[led[0]] + led[1]))) return [false, null];
  const others = without(suits, led[1]);
  const on = hasMarried(fields);
  return [on, { opp_marriages: (on ? others : [...others, led[1]]).join(" ") }];
}

/** Each gives whether it is on, and the change that flips it, if one can. */
const SWITCHES = { exchange: exchanging, close: closing, marry: marrying };

export function leadSwitches(fields, onChange) {
  const control = ([word, state]) => {
    const [on, flip] = state(fields);
    const props = { "aria-pressed": String(on), disabled: !flip, "data-with-lead": word };
    return button(LABELS[word], () => onChange(flip), props);
  };
  return h(
    "div.line",
    h("span.help", tr("With the opponent's lead:")),
    h("span.switches", Object.entries(SWITCHES).map(control)),
  );
}

/** A marriage that was announced with the lead goes when that card does. */
export function withoutItsMarriage(fields, patch) {
  const goes = patch.led !== fields.led && hasMarried(fields) && marrying(fields)[1];
  return { ...goes, ...patch };
}

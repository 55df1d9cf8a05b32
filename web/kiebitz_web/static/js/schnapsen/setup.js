// Moving cards between the pack and the zones of the table. The server judges whether the result can arise.

import { items } from "../address.js";
import { isCard } from "../art.js";
import { ZONES } from "./table.js";

const ROOM = { hand: 5, trump: 1, led: 1, known: 5 };

export const placed = (fields) => Object.keys(ZONES).flatMap((zone) => items(fields[zone]));

const isCode = (text) => isCard(text) || /^([SHCD]|none)$/.test(text);

/** Whether all cards are written as the server writes them. In an address they may be spelled in any way. */
export const inCodes = (fields) => [...placed(fields), ...items(fields.unseen)].every(isCode);

/** The table has no zone for `unseen`, so say which cards are played instead. */
export function withoutUnseen({ unseen, ...fields }, pack) {
  if (!unseen || !inCodes({ ...fields, unseen })) return { ...fields, unseen };
  const elsewhere = items([unseen, fields.hand, fields.trump, fields.led].join(" "));
  return { ...fields, played: pack.filter((code) => !elsewhere.includes(code)).join(" ") };
}

/** The cards of a zone. The field `played` holds `won` and `lost` too, but its zone does not. */
export function cardsIn(fields, zone) {
  const owned = zone === "played" ? [...items(fields.won), ...items(fields.lost)] : [];
  return items(fields[zone]).filter((code) => (zone === "trump" || isCard(code)) && !owned.includes(code));
}

/** The zones' fields after a card goes to `target`, or with null back to the pack. A full zone gives up a card. */
export function moveCard(fields, code, target, pack) {
  const zones = {};
  for (const zone of Object.keys(ZONES)) {
    const others = cardsIn(fields, zone).filter((other) => other !== code);
    zones[zone] = zone === target ? [...others.slice(0, (ROOM[zone] ?? pack.length) - 1), code] : others;
  }
  if (zones.played.length) zones.played.push(...zones.won, ...zones.lost);
  const text = (cards) => cards.sort((a, b) => pack.indexOf(a) - pack.indexOf(b)).join(" ");
  return Object.fromEntries(Object.entries(zones).map(([zone, cards]) => [zone, text(cards)]));
}

/** The zone to fill next, once `zone` is full. */
export function nextZone(fields, zone) {
  const hasRoom = (name) => cardsIn(fields, name).length < (ROOM[name] ?? Infinity);
  return [zone, "hand", "trump", "won"].find(hasRoom);
}

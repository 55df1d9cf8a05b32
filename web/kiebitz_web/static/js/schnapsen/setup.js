// Moving cards between the pack and the zones of the table. The server judges whether the result can arise.

import { items } from "../address.js";
import { isCard } from "../art.js";
import { PARTS, ZONES, cardsIn } from "./table.js";

export const ROOM = { hand: 5, trump: 1, led: 1, known: 5 };

export const placed = (fields) => Object.keys(ZONES).flatMap((zone) => items(fields[zone]));
export const zoneOf = (fields, code) =>
  Object.keys(ZONES).find((zone) => cardsIn(fields, zone).includes(code));

const isCode = (text) => isCard(text) || /^([SHCD]|none)$/.test(text);

/** Whether all cards are written as the server writes them. In an address they may be spelled in any way. */
export const inCodes = (fields) => placed(fields).every(isCode);

/** The zones' fields after a card goes to `target`, or with null back to the pack. A full zone gives up a card. */
export function moveCard(fields, code, target, pack) {
  const zones = {};
  for (const zone of Object.keys(ZONES)) {
    const others = cardsIn(fields, zone).filter((other) => other !== code);
    zones[zone] = zone === target ? [...others.slice(0, (ROOM[zone] ?? pack.length) - 1), code] : others;
  }
  for (const [whole, parts] of Object.entries(PARTS)) {
    if (zones[whole].length) zones[whole].push(...parts.flatMap((part) => zones[part]));
  }
  const text = (cards) => cards.sort((a, b) => pack.indexOf(a) - pack.indexOf(b)).join(" ");
  return Object.fromEntries(Object.entries(zones).map(([zone, cards]) => [zone, text(cards)]));
}

/**
 * The first of these zones that has room, else the hand or the face-up card. After those two it is null: only
 * the player knows whether tricks or unseen cards come next.
 */
export function nextZone(fields, ...wanted) {
  const hasRoom = (name) => name && cardsIn(fields, name).length < (ROOM[name] ?? Infinity);
  return [...wanted, "hand", "trump"].find(hasRoom) ?? null;
}

// The records that were typed or uploaded. The browser keeps each under a name of its own, which its address holds.

import { recall, remember } from "../storage.js";

const MOST = 20;
const texts = new Map(JSON.parse(recall("records") ?? "[]")); // this page's, should storage be blocked

const all = () => new Map([...texts, ...JSON.parse(recall("records") ?? "[]")]);

export const textOf = (name) => all().get(name);

export function keepText(name, text) {
  const kept = all();
  kept.delete(name);
  texts.set(name, text);
  remember("records", JSON.stringify([...kept, [name, text]].slice(-MOST)));
  return name;
}

export function forgetText(name) {
  texts.delete(name);
  remember("records", JSON.stringify([...all()].filter(([other]) => other !== name)));
}

/** The same text always gets the same name: its FNV-1a hash. */
export function nameFor(text) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text))
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(36);
}

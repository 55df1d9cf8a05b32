// Calls in the auction: those made, and buttons for those that can be made.

import { items } from "../address.js";
import { suitIcon, suitWord } from "../art.js";
import { button, disclosure, h } from "../dom.js";
import { arrows } from "../keys.js";
import { tr, trc } from "../language.js";
import { capital, rich } from "../text.js";

const LABELS = {
  skat: tr("Take the skat"),
  hand: tr("Play Hand"),
  stop: tr("Stop"),
  durch: tr("Play on for Durch"),
};
const TERMS = {
  numbers: tr(
    "The tricks that you promise to take. You score that number, and lose twice as much if you fail.",
  ),
  hand: tr("You leave the skat alone, which doubles the score."),
  ruten: tr("Diamonds are trumps, though the pack has only their seven. It doubles the score."),
  durch: tr("You take all five tricks, which doubles the score. One lost trick loses the whole contract."),
  kieker: tr(
    "Only without king, queen or jack: you take up five cards, put five away and must win every trick.",
  ),
  hold: tr(
    "The earlier seat takes over the bid without raising it. If it has options, you owe one of your choice.",
  ),
};

const WORDS = { pass: trc("call", "Pass"), hold: trc("call", "Hold"), numbers: tr("2 to 5") }; // the others are names

export const callName = (call) => call.replace(/\b[a-z]+/g, (word) => WORDS[word] ?? capital(word));

export const withTrumps = (contract, suit) =>
  suit ? trc("board", "{contract} in {suit}", { contract, suit }) : contract;

/** An action of any phase, in words. */
export function actionName(action, phase) {
  if (phase === "auction") return callName(action);
  if (phase === "trumps") return [suitIcon(action[0]), " ", suitWord(action[0]), callName(action.slice(1))];
  return LABELS[action] ?? rich(action);
}

let glossaryIsOpen = false; // it is drawn again with every action

export function glossary() {
  const term = ([word, meaning]) => [h("dt", callName(word)), h("dd", meaning)];
  const folded = disclosure(
    tr("What the calls mean"),
    h("dl.format.glossary", Object.entries(TERMS).map(term)),
  );
  folded.addEventListener("toggle", () => (glossaryIsOpen = folded.open));
  return Object.assign(folded, { open: glossaryIsOpen });
}

/** An auction as the server writes it, "1:2, 2:pass", as pairs of seat and call. */
export const callsOf = (auction) => items(auction, /,/).map((text) => text.split(":"));

export function callList(auction, nameOf) {
  return h(
    "ol.calls",
    callsOf(auction).map(([seat, call]) => h("li", h("small", nameOf(Number(seat))), callName(call))),
  );
}

/** Mark the button of the advised action. */
export function markAdvised(container, action) {
  for (const control of container.querySelectorAll("[data-action]")) {
    control.classList.toggle("advised", control.dataset.action === action);
  }
}

/** A row of buttons for each number, and a column for each set of options. Announcing Durch is rare, and folded away. */
export function callButtons(calls, onCall) {
  const propsOf = (call) => {
    const column = call === "hold" ? 2 : 1 + call.includes("ruten") + 2 * call.includes("hand");
    const title = call
      .split(" ")
      .map((word) => TERMS[word])
      .filter(Boolean)
      .join(" ");
    return { "data-action": call, title: title || null, style: { "grid-column": column } };
  };
  const rows = (some) => {
    const head = (call) => (["pass", "hold"].includes(call) ? "" : call.split(" ")[0]);
    const row = (name) =>
      h(
        "div",
        some
          .filter((call) => head(call) === name)
          .map((call) => button(callName(call), () => onCall(call), propsOf(call))),
      );
    return h("div.bids", { onkeydown: arrows }, [...new Set(some.map(head))].map(row));
  };
  const durch = calls.filter((call) => call.includes("durch"));
  return [
    rows(calls.filter((call) => !durch.includes(call))),
    durch.length > 0 && disclosure(tr("Announce Durch"), rows(durch)),
  ];
}

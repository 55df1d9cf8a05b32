// Calls in the auction: those made, and buttons for those that can be made.

import { items } from "../address.js";
import { button, disclosure, h } from "../dom.js";
import { arrows } from "../keys.js";

export const callName = (call) => call.replace(/\b[a-z]/g, (letter) => letter.toUpperCase());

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
    return { "data-action": call, style: { "grid-column": column } };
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
    durch.length > 0 && disclosure("Announce Durch", rows(durch)),
  ];
}

// A position that is still being put together. What it lacks is the next thing to do, and no error.

import { items } from "../address.js";
import { isCard } from "../art.js";
import { h } from "../dom.js";
import { tr, trn } from "../language.js";
import { capital, rich } from "../text.js";
import { ROOM } from "./setup.js";
import { cardsIn } from "./table.js";

const CANNOT_ARISE = ["impossible_position", "facts_clash"];

/** What the numbers of cards alone show to be missing: a code, and what to do. */
function missing(fields) {
  const hand = items(fields.hand).length;
  if (hand < ROOM.hand && isCard(fields.trump) && !fields.closed_by) {
    const prompt = trn(
      "Click {n} more card for your hand. If the stock is closed, say by whom.",
      "Click {n} more cards for your hand. If the stock is closed, say by whom.",
      ROOM.hand - hand,
    );
    return ["hand", prompt];
  }
  if (hand === ROOM.hand && fields.closed_by === "opp" && !fields.led)
    return ["led", tr("Click the card that the opponent has led.")];
  const unseen = items(fields.unseen).length;
  const faceDown = unseen - hand + (fields.led ? 1 : 0);
  const fewest = isCard(fields.trump) ? 1 : 0;
  if (unseen && (faceDown < fewest || (fewest && faceDown % 2 === 0))) {
    const prompt = trn(
      "Go on with the unseen cards: at least {n} more is in the opponent's hand or the stock.",
      "Go on with the unseen cards: at least {n} more are in the opponent's hand or the stock.",
      Math.max(1, fewest - faceDown),
    );
    return ["unseen", prompt];
  }
  if (["won", "lost", "played"].some((zone) => cardsIn(fields, zone).length % 2))
    return ["trick", tr("Go on with the tricks: each has two cards.")];
  return null;
}

/** The prompt that stands in for the server's refusal, if going on can mend it. `adding` says that the player is at it. */
export function promptFor(error, fields, adding) {
  if (!CANNOT_ARISE.includes(error.code)) return null;
  const [code, prompt] = missing(fields) ?? [];
  if (code) return h("p.empty", { "data-missing": code }, prompt);
  return (
    adding && [
      h("p.empty", { "data-missing": "more" }, tr("Go on: these cards and points do not fit together yet.")),
      h("p.note", rich(capital(error.message))),
    ]
  );
}

// The pack of the Schnapsen board while a position is set up: which zone its cards go to, and what to click next.

import { chip } from "../art.js";
import { button, h } from "../dom.js";
import { arrows } from "../keys.js";
import { tr } from "../language.js";
import { pack } from "../pack.js";
import { ROOM, moveCard, nextZone, placed, zoneOf } from "./setup.js";
import { ZONES, cardsIn } from "./table.js";

const PROMPTS = {
  hand: tr("Click the cards in your hand"),
  trump: tr("Click the face-up trump card"),
  unseen: tr("Click the cards you have not seen, then type the points"),
  won: tr("Click the cards in your tricks"),
  lost: tr("Click the cards in the opponent's tricks"),
  played: tr("Click played cards, whoever took them"),
  known: tr("Click cards that the opponent is known to hold"),
  led: tr("Click the card that the opponent has led"),
};
const FIRST_TRICK = tr("Later in the deal? Add the unseen cards, or the tricks");
const NO_ZONE = tr("To add a card, choose where it goes");

export class Picker {
  zone = "hand"; // where the next card goes; null until the player says
  #resume = null; // the zone to return to once an emptied place is filled again
  #held = null; // a card that was clicked while there was no zone

  /** `current()` gives the fields, `onChange(patch, zoneBefore)` changes them, and `redraw()` shows another zone. */
  constructor(codes, current, onChange, redraw) {
    Object.assign(this, { codes, current, onChange, redraw });
  }

  reset(zone = nextZone(this.current())) {
    this.zone = zone;
    this.#resume = this.#held = null;
  }

  choose = (zone) => {
    const held = this.#held;
    this.zone = zone;
    this.#resume = this.#held = null;
    if (held) this.#place(held);
    else this.redraw();
  };

  /** The next card goes to the place that this one leaves. */
  takeBack(code) {
    const [fields, before] = [this.current(), this.zone];
    const emptied = zoneOf(fields, code);
    if (emptied !== this.zone && emptied in ROOM) this.#resume ??= this.zone;
    [this.zone, this.#held] = [emptied, null];
    this.onChange(moveCard(fields, code, null, this.codes), before);
  }

  #place(code) {
    const before = this.zone;
    const moved = moveCard(this.current(), code, before, this.codes);
    this.zone = nextZone(moved, this.zone) ?? this.#resume;
    if (this.zone === this.#resume) this.#resume = null;
    this.onChange(moved, before);
  }

  #pick = (code) => {
    if (zoneOf(this.current(), code)) return this.takeBack(code);
    if (this.zone) return this.#place(code);
    this.#held = this.#held === code ? null : code;
    this.redraw();
  };

  draw() {
    const fields = this.current();
    const tab = (zone) => {
      const count = cardsIn(fields, zone).length;
      return button(ZONES[zone], () => this.choose(zone), {
        "aria-pressed": String(zone === this.zone),
        "data-count": count || null,
        "aria-label": ZONES[zone],
      });
    };
    const isBare = !["unseen", "won", "lost", "played", "history"].some((name) => fields[name]);
    const prompt = this.#held
      ? tr("Where does {card} go?", { card: chip(this.#held) })
      : (PROMPTS[this.zone] ?? (isBare ? FIRST_TRICK : NO_ZONE));
    return [
      h("header", h("h2", { role: "status" }, prompt)),
      h(
        `div.zones${!this.zone && (isBare || this.#held) ? ".asking" : ""}`,
        { role: "group", "aria-label": tr("Where the next card goes"), onkeydown: arrows },
        Object.keys(PROMPTS).map(tab),
      ),
      pack(tr("The pack"), this.codes, this.#pick, { taken: placed(fields) }),
    ];
  }
}

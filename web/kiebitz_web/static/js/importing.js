// What became of a game that was imported.

import { link } from "./address.js";
import { Latest } from "./api.js";
import { h, render } from "./dom.js";
import { confirming, failure } from "./forms.js";
import { tr } from "./language.js";

const OUTCOMES = {
  new: tr("Imported."),
  known: tr("It is here already."),
  updated: tr("It goes on from a kept game, which now holds all of it."),
};

const ALIKE = tr(
  "Another kept game has a deal in common with this one. It is not certain that they are one game, so both are kept.",
);

const reviewLink = (id, label) => h("a.button.small", { href: link("/review", { game: id }) }, label);

/** Where it may be a kept game over again, both are kept until the player says. `onChange()` follows that. */
export function importOutcome({ id, outcome, alike }, onChange) {
  const element = h("div.outcome", { "data-outcome": alike.length ? "alike" : outcome });
  const show = (...more) =>
    render(element, h("div.line", OUTCOMES[outcome], reviewLink(id, tr("Review it"))), more);
  const deleting = new Latest((error, again) => element.append(failure(error, again)));
  const rival = (other) => {
    const remove = () =>
      deleting.run(async (call) => {
        await call(`games/${other}`, null, { method: "DELETE" });
        alike = alike.filter((one) => one !== other);
        draw();
        onChange();
      });
    const question = tr("Delete the game that was kept before?");
    return h(
      "div.line",
      reviewLink(other, tr("Review the other")),
      confirming(tr("Delete the other"), remove, { class: "small", question }),
    );
  };
  const draw = () => show(alike.length > 0 && h("div.moved-on.stack", h("p", ALIKE), alike.map(rival)));
  draw();
  return element;
}

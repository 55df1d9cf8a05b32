// The tutor of the Play page. It looks at an action before that is made, so taking it back shows no hidden card.

import { button, h, render } from "./dom.js";
import { actionName } from "./fipsen/calls.js";
import { tr } from "./language.js";
import { recall, remember } from "./storage.js";
import { lossIn, reasons, rich } from "./text.js";

export class Tutor {
  #box = h("input", { type: "checkbox", checked: recall("tutor") === "on" });

  element = h("div");
  toggle = h("label.check", this.#box, tr("Tutor: offer to take back a blunder"));

  constructor() {
    this.#box.addEventListener("change", () => remember("tutor", this.watching ? "on" : "off"));
  }

  get watching() {
    return this.#box.checked;
  }

  dismiss = () => render(this.element);

  /** Whether the `checking` of an action finds a blunder. The player then takes it `back`, or plays it `anyway`. */
  async objects(checking, { game, back, anyway }) {
    render(this.element, h("p.panel.help.working", tr("The tutor is looking…")));
    const { blunder, played, best, phase, loss, ci95, comment, explanation } =
      (await checking).decision ?? {};
    this.dismiss();
    if (!blunder) return false;
    const answer = h("div");
    const tell = () =>
      render(
        answer,
        h("p.better", comment ? rich(comment) : tr("Better is {move}.", { move: actionName(best, phase) })),
        reasons(explanation),
      );
    const takeBack = button(tr("Take it back"), back, { class: "primary" });
    render(
      this.element,
      h(
        "section.panel.tutor",
        { role: "alert" },
        h(
          "div.verdict",
          { "data-mark": "blunder" },
          h("p.headline", tr("{move} is a blunder.", { move: actionName(played, phase) })),
          h("p", tr("It loses {loss} against the best choice.", { loss: lossIn(game, loss, ci95) })),
        ),
        answer,
        h("div.tools", takeBack, button(tr("Show me why"), tell), button(tr("Play it anyway"), anyway)),
      ),
    );
    takeBack.focus({ preventScroll: true });
    return true;
  }
}

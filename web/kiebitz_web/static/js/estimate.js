// A panel that shows a first estimate at once, then the command line's default answer, and a deeper one on request.

import { link } from "./address.js";
import { Latest } from "./api.js";
import { button, h, render } from "./dom.js";
import { showError } from "./forms.js";

const STATES = { waiting: "Thinking…", first: "First estimate, sharpening…", deeper: "Going deeper…" };

export class Estimate {
  #status = h("span.status", { role: "status" });
  #body = h("div.body");
  #latest = new Latest((error) => this.onError(error));
  #asked = null;

  answer = null; // to the current question
  onError = this.fail;

  /** `controls` stay between the title and the answer. */
  constructor(name, title, ...controls) {
    const header = h("header", h("h2", title), this.#status);
    this.element = h(`section.panel.estimate.${name}`, header, controls, this.#body);
  }

  #set(state, ...status) {
    this.element.dataset.state = state;
    this.element.setAttribute("aria-busy", String(state in STATES));
    render(this.#status, STATES[state] ?? status);
  }

  /** Stop working, and show this instead of an answer. */
  say(...content) {
    this.expire();
    this.#set("idle");
    render(this.#body, content);
  }

  /** Dim the last answer, which no longer fits the question. */
  expire() {
    this.#latest.cancel();
    this.#asked = this.answer = null;
    this.#set("waiting");
  }

  fail(error) {
    this.say(showError(error) && h("p.empty", "There is no answer until the marked field is put right."));
  }

  /**
   * `first` and `deep` are fields that change the budget. `draw(answer)` gives the panel's content, and
   * `basis(answer)` says what a sampled answer rests on, or nothing if it is exact. The same question again
   * changes nothing. A `file` is sent in place of the fields, which then go in the address.
   */
  ask({ path, fields, file, first, deep, draw, basis }) {
    const question = JSON.stringify([path, fields]);
    if (question === this.#asked) return;
    this.expire();
    this.#asked = question;
    const put = (call, budget) => {
      const all = { ...fields, ...budget };
      return file ? call(link(path, all), file) : call(path, all);
    };
    const show = (answer) => {
      this.answer = answer;
      render(this.#body, draw(answer));
    };
    const finish = (answer, mayDeepen) => {
      const sampled = basis(answer);
      const deepen = () => {
        this.#set("deeper");
        this.#latest.run(async (call) => finish(await put(call, deep), false));
      };
      show(answer);
      const more = sampled && mayDeepen && button("Go deeper", deepen, { class: "small" });
      this.#set("done", sampled ? `${sampled}, seed ${fields.seed ?? 0}` : "Exact", more);
    };
    this.#latest.run(async (call) => {
      if (first) {
        show(await put(call, first));
        this.#set("first");
      }
      finish(await put(call), Boolean(deep));
    });
  }
}

// A panel that shows a first estimate at once, then the command line's default answer, and a deeper one on request.

import { Latest } from "./api.js";
import { button, h, render } from "./dom.js";
import { failure, showError } from "./forms.js";
import { tr } from "./language.js";

const STATES = {
  waiting: tr("Thinking…"),
  first: tr("First estimate, sharpening…"),
  deeper: tr("Going deeper…"),
};

export class Estimate {
  #status = h("span.status", { role: "status" });
  #trouble = h("div.body");
  #body = h("div.body");
  #latest = new Latest((error, again) => this.#failed(error, again));
  #asked = null;

  answer = null; // to the current question
  onError = this.fail;

  /** `controls` stay between the title and the answer. */
  constructor(name, title, ...controls) {
    const header = h("header", h("h2", title), this.#status);
    this.element = h(`section.panel.estimate.${name}`, header, controls, this.#trouble, this.#body);
  }

  #set(state, ...status) {
    this.element.dataset.state = state;
    this.element.setAttribute("aria-busy", String(state in STATES || state === "working"));
    render(this.#status, STATES[state] ?? status);
    render(this.#trouble);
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

  fail(error, again) {
    const marked = !error.passing && showError(error, { orElsewhere: false });
    this.say(marked ? h("p.empty", tr("No answer yet: see the marked field.")) : failure(error, again));
  }

  /** An answer on the screen stays there when a better one cannot be had. */
  #failed(error, again) {
    const retry = () => {
      this.#set(this.answer ? "first" : "waiting");
      again();
    };
    if (!this.answer) return this.onError(error, retry);
    this.#set("rough", tr("Not sharpened"));
    render(this.#trouble, failure(error, retry));
  }

  /**
   * For an answer that grows. `job(call, show)` shows a `state` with its status, and an answer if it has a
   * new one.
   */
  follow(job, draw) {
    const show = (state, status, answer) => {
      if (answer) render(this.#body, draw((this.answer = answer)));
      if (state !== this.element.dataset.state) this.#set(state, status);
    };
    this.#latest.run((call) => job(call, show));
  }

  /**
   * `first` and `deep` are fields that change the budget. `draw(answer)` gives the panel's content, and
   * `basis(answer)` says what a sampled answer rests on, or nothing if it is `exact`. The same question again
   * changes nothing.
   */
  ask({ path, fields, first, deep, draw, basis, exact = () => tr("Exact") }) {
    const question = JSON.stringify([path, fields]);
    if (question === this.#asked) return;
    this.expire();
    this.#asked = question;
    const put = (call, budget) => call(path, { ...fields, ...budget });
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
      const more = sampled && mayDeepen && button(tr("Go deeper"), deepen, { class: "small" });
      this.#set(
        "done",
        sampled ? tr("{basis}, seed {seed}", { basis: sampled, seed: fields.seed ?? 0 }) : exact(answer),
        more,
      );
    };
    this.#latest.run(async (call) => {
      if (first && !this.answer) {
        show(await put(call, first));
        this.#set("first");
      }
      finish(await put(call), Boolean(deep));
    });
  }
}

// Following a review that the server makes deal by deal. It goes on there whatever becomes of the page.

import { link } from "../address.js";
import { call, pause } from "../api.js";
import { button, h } from "../dom.js";
import { tr, trn } from "../language.js";

const [FIRST_LOOK, LATER_LOOKS] = [100, 800]; // milliseconds apart

export class ReviewJob {
  #bar = h("progress", { max: 1, value: 0, "aria-label": tr("How far the review is") });
  #count = h("span.reviewed");

  /** The server's latest word on it. */
  now = null;

  /** It shows in `panel`. `start(call)` starts it on the server, or finds it there. */
  constructor(panel, start, draw) {
    Object.assign(this, { panel, start, draw });
  }

  follow = () => this.panel.follow(this.#watch, this.draw);

  /** Its deals so far stay on the server. */
  stop = () =>
    this.now?.status === "running" &&
    call(`reviews/${this.now.id}`, null, { method: "DELETE" }).catch(() => {});

  #watch = async (ask, show) => {
    const startIfGone = (error) => (error.code === "unknown_job" ? this.start(ask) : Promise.reject(error));
    this.#tell(await this.start(ask), show);
    for (let wait = FIRST_LOOK; this.now.status === "running"; wait = Math.min(1.5 * wait, LATER_LOOKS)) {
      await pause(wait);
      const { id, state } = this.now;
      this.#tell(await ask(link(`reviews/${id}`, { state })).catch(startIfGone), show);
    }
  };

  #tell(job, show) {
    const { status, progress, deals, reviewed, review } = (this.now = job);
    this.#bar.value = progress;
    this.#count.textContent = trn("{done} of {n:,} deal", "{done} of {n:,} deals", deals, {
      done: reviewed.length,
    });
    if (status === "running")
      show("working", [this.#bar, this.#count, button(tr("Stop"), this.stop)], review);
    else if (status === "stopped") show("stopped", [this.#count, button(tr("Go on"), this.follow)], review);
    else show("done", trn("{n:,} deal", "{n:,} deals", deals), review);
  }
}

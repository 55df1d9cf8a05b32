// What Undo can take back. It lies in the browser's history beside the address, so it outlasts a reload and follows Back.

import { writeAddress } from "./address.js";

const MOST = 200;

export class Past {
  #run = null;

  get #states() {
    return history.state?.past ?? [];
  }

  get isEmpty() {
    return this.#states.length === 0;
  }

  /**
   * Put new `fields` in the address, and keep the state from `before` them. Changes of the same `run` that follow
   * each other, such as the keys typed into one field, are one thing done.
   */
  add(before, fields, { step = false, run = null } = {}) {
    const goesOn = run && run === this.#run && !this.isEmpty;
    const past = goesOn ? this.#states : [...this.#states, before].slice(-MOST);
    this.#run = run;
    writeAddress(fields, { step, state: { past } });
  }

  /** The state before the last thing done, which is then forgotten. The caller puts it in the address. */
  takeBack() {
    const past = this.#states;
    this.#run = null;
    history.replaceState({ past: past.slice(0, -1) }, "");
    return past.at(-1);
  }
}

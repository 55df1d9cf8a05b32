// The box in which a record is typed or mended, with its line numbers and help on the format.

import { button, disclosure, h, render } from "../dom.js";
import { failure } from "../forms.js";
import { LANGUAGE, tr, trc } from "../language.js";
import { capital } from "../text.js";
import { dropZone } from "../upload.js";

const FORMATS = {
  schnapsen: [
    [trc("in a record", "trump: QH"), tr("The card that lay face up at the start")],
    [trc("in a record", "hand: TS JH KC AD JD"), tr("Your five cards as dealt")],
    [
      trc("in a record", "me JD, opp TD, draw QD"),
      tr("A trick: the lead, the reply, and the card that you drew"),
    ],
    [trc("in a record", "me close AD"), tr("exchange, close and marry go before the card that is led")],
    [
      trc("in a record", "opp ?, me TS, draw ?"),
      tr("A question mark stands for a card that you have forgotten"),
    ],
    [trc("in a record", "deal 2"), tr("Begins the next deal")],
  ],
  fipsen: [
    ["fipsen record 1", tr("The first line, which names the game")],
    [trc("in a record", "seat: 1"), tr("Your seat: 1 is forehand, and 4 deals")],
    [trc("in a record", "hand: AS KS 9S AH 7C"), tr("Your five cards as dealt")],
    [trc("in a record", "auction: 2, 3, hold, pass, …"), tr("Every call, in order")],
    ["skat: QS 8H", tr("As the declarer, what you took up; then a line discard")],
    ["contract: 3 hand", tr("What was played; then a line trump")],
    ["1:AS, 2:7S, 3:8S, 4:JS", tr("A trick, with each card's seat")],
  ],
};

const exampleOf = async (game) =>
  (
    await fetch(
      game === "schnapsen" && LANGUAGE === "de" ? "/static/beispiel.txt" : `/static/examples/${game}.txt`,
    )
  ).text();

function help(game) {
  const example = h("pre.example");
  const line = ([text, meaning]) => [h("dt", h("code", text)), h("dd", meaning)];
  const folded = disclosure(
    tr("How to write a {game} record", { game: capital(game) }),
    h("dl.format", FORMATS[game].map(line)),
    example,
  );
  folded.addEventListener("toggle", async () => render(example, await exampleOf(game)), { once: true });
  return folded;
}

export class Editor {
  #numbers = h("div.numbers", { "aria-hidden": "true" });
  #box = h("textarea", { name: "record", id: "record", rows: 14, wrap: "off", spellcheck: "false" });
  #examples = h("div.line");
  #faults = h("div.faults");
  #tools = h("div.tools");
  #title = h("h2");

  /** `onEdit` gets the text, and `onFile` a file. */
  constructor({ onEdit, onFile }) {
    const edited = () => {
      this.#number();
      onEdit(this.#box.value);
    };
    const fillIn = async (game) => {
      const example = await exampleOf(game);
      this.#box.value ||= example;
      edited();
    };
    const example = (game) =>
      button(tr("Fill in a {game} example", { game: capital(game) }), () => fillIn(game), {
        class: "small",
        "data-example": game,
      });
    render(this.#examples, Object.keys(FORMATS).map(example));
    this.#box.addEventListener("input", edited);
    this.#box.addEventListener("scroll", () => (this.#numbers.scrollTop = this.#box.scrollTop));
    const games = h("a", { href: "/games" }, trc("page", "Games"));
    this.element = h(
      "section.panel",
      this.#title,
      h(
        "p.help",
        tr("Every decision is judged on what its player could see. What you played here is under {games}.", {
          games,
        }),
      ),
      dropZone(tr("Drop a Schnapsen or Fipsen record here"), ([file]) => onFile(file)),
      h(
        "div",
        h("label.label", { for: "record" }, tr("Or type or paste one")),
        h("div.editor", this.#numbers, this.#box),
      ),
      this.#faults,
      this.#examples,
      this.#tools,
      Object.keys(FORMATS).map(help),
    );
  }

  /** An example is offered only while it would replace nothing. */
  #number(faulty = []) {
    const number = (_, n) => h(faulty.includes(n + 1) ? "b" : "span", n + 1);
    render(this.#numbers, this.#box.value.split("\n").map(number));
    this.#numbers.scrollTop = this.#box.scrollTop;
    this.#examples.hidden = this.#box.value !== "";
  }

  get text() {
    return this.#box.value;
  }

  /** Call it once the editor is on the page. Every bad line of an `error` is marked, and the first is selected. */
  show({ title, text, tools, error }) {
    const faults = (error?.facts.errors ?? []).filter(({ line }) => line);
    const fault = ({ line, code, reason }) =>
      h(
        "li.error",
        { "data-error": code, "data-line": line },
        button(tr("Line {line}", { line }), () => this.#select(line), { class: "small" }),
        " ",
        capital(reason),
      );
    this.#box.value = text;
    this.#number(faults.map(({ line }) => line));
    render(this.#title, title);
    render(this.#tools, tools);
    render(
      this.#faults,
      faults.length ? h("ul", { role: "alert" }, faults.map(fault)) : error && failure(error),
    );
    if (faults.length) this.#select(faults[0].line);
  }

  #select(number) {
    const lines = this.#box.value.split("\n");
    if (number > lines.length) return;
    const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
    this.#box.focus();
    this.#box.setSelectionRange(start, start + lines[number - 1].length);
    this.#box.scrollTop = this.#numbers.children[number - 1].offsetTop - this.#box.clientHeight / 2;
  }
}

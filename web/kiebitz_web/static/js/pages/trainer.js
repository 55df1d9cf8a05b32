// The trainer: close or not? The answer is asked for only once the player has chosen.

import { items, link, readAddress, writeAddress } from "../address.js";
import { Latest } from "../api.js";
import { chip } from "../art.js";
import { button, h, panel, render } from "../dom.js";
import { clearErrors, errorSlot, fillForm, liveForm, showError } from "../forms.js";
import { shortcuts } from "../keys.js";
import { drawAdvice } from "../schnapsen/advice.js";
import { presetMenu } from "../schnapsen/rules.js";
import { IN_PLAY, table } from "../schnapsen/table.js";
import { recall, remember } from "../storage.js";

const felt = h("div");
const unseen = h("div");
const question = h("section.panel.puzzle");
const explanation = h("div");
const tally = h("div");
const request = new Latest((error) => {
  showError(error);
  render(question, h("h2", "Puzzle"), button("Another puzzle", next));
});
let form, fields;
let puzzle = null; // while it waits for an answer

const results = () => JSON.parse(recall("puzzles") ?? "[]"); // pairs of a puzzle's address and whether it was solved

function drawTally() {
  const solved = results().map(([, right]) => right);
  const streak = solved.length - 1 - solved.lastIndexOf(false);
  const dot = ([address, right]) =>
    h(
      `a.dot.${right ? "solved" : "missed"}`,
      { href: address, "aria-label": right ? "Solved" : "Missed" },
      right ? "✓" : "✕",
    );
  const score = solved.length
    ? `${solved.filter(Boolean).length} of ${solved.length} right, ${streak} in a row`
    : "No puzzle answered yet";
  render(tally, h("p.score", score), h("p.dots", results().slice(-14).map(dot)));
}

function record(right) {
  const address = link("/trainer", fields);
  if (!results().some(([other]) => other === address))
    remember("puzzles", JSON.stringify([...results(), [address, right]]));
  drawTally();
}

function guess(choice) {
  if (!puzzle) return;
  const { position } = puzzle;
  puzzle = null;
  render(question, h("h2", "Puzzle"), h("p.empty.working", "Checking…"));
  request.run(async (call) => {
    const advice = await call("schnapsen/close", position);
    const right = advice.verdict === choice;
    const onward = button("Next puzzle", next, { class: "primary" });
    record(right);
    render(
      question,
      h(`p.result.${right ? "solved" : "missed"}`, { role: "status" }, right ? "✓ Right" : "✕ Not this time"),
      h("div.tools", onward, h("a.button", { href: link("/", position) }, "Open on the board")),
    );
    render(explanation, h("section.panel.advice", h("h2", "Explanation"), drawAdvice(advice)));
    onward.focus({ preventScroll: true });
  });
}

function show() {
  puzzle = null;
  clearErrors();
  fillForm(form, fields);
  render(explanation);
  render(question, h("h2", "Puzzle"), h("p.empty.working", "Looking for a position with a clear answer…"));
  request.run(async (call) => {
    puzzle = await call("schnapsen/puzzle", fields);
    render(felt, table({ ...puzzle.position, ...puzzle.table }, { names: IN_PLAY }));
    render(
      unseen,
      panel(
        "Unseen: the opponent's hand and the stock",
        h(
          "p.chips",
          items(puzzle.position.unseen).map((code) => chip(code)),
        ),
      ),
    );
    render(
      question,
      h("h2", `Puzzle ${puzzle.seed}`),
      h("p.headline", "You are on lead. Do you close the stock?"),
      h(
        "div.tools.guesses",
        button("Close", () => guess("close")),
        button("Keep it open", () => guess("open")),
      ),
    );
  });
}

function next() {
  const step = "seed" in fields;
  fields = { ...fields, seed: Math.floor(Math.random() * 1e6) };
  writeAddress(fields, { step });
  show();
}

export function start(main, status) {
  const closing = Object.keys(status.schnapsen.rules).filter((name) => status.schnapsen.rules[name].closing);
  const restore = () => {
    fields = {
      rules: closing.includes(status.defaults.rules) ? status.defaults.rules : closing[0],
      ...readAddress(),
    };
    (fields.seed ? show : next)();
  };
  form = liveForm((patch) => Object.assign(fields, patch) && next(), panel("Rules", presetMenu(closing)));
  main.className = "three";
  render(felt, table({}, { names: IN_PLAY }));
  render(
    main,
    h("div.centre", felt, unseen),
    h("div.right", errorSlot("*"), question, explanation),
    h("div.left", panel("Your score", tally), form),
  );
  shortcuts({ c: () => guess("close"), o: () => guess("open"), n: next });
  addEventListener("popstate", restore);
  drawTally();
  restore();
}

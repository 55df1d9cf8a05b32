// A sheet for a class: the trainer's puzzles, chosen by their reason and by how clear they are, and an answer key.

import { only, readAddress, writeAddress } from "../address.js";
import { Latest } from "../api.js";
import { button, h, render } from "../dom.js";
import { callList } from "../fipsen/calls.js";
import { NAMES } from "../fipsen/sheet.js";
import { placeOf, table as fipsenTable } from "../fipsen/table.js";
import { failure, field, fillForm, liveForm, menu } from "../forms.js";
import { tr, trc, trn } from "../language.js";
import { presetMenu } from "../schnapsen/rules.js";
import { situation } from "../schnapsen/situation.js";
import { IN_PLAY, table } from "../schnapsen/table.js";
import { lossIn, reasons, rich } from "../text.js";

const KINDS = { close: tr("Close or not?"), card: tr("Which card?"), bid: tr("What do you bid?") };
const LESSONS = {
  count: trc("lesson", "Counting"),
  risk: trc("lesson", "The risk of a close"),
  trick: trc("lesson", "The points of this trick"),
  trumps: trc("lesson", "Trumps"),
  marriage: trc("lesson", "Marriages"),
  keep: trc("lesson", "Keeping a winner"),
  stake: trc("lesson", "The stake"),
  shuts_out: trc("lesson", "Shutting the others out"),
};
// The reasons that turn up often enough to fill a sheet.
const REASONS = {
  close: ["count", "risk", "trumps", "marriage"],
  card: ["count", "trick", "trumps", "marriage", "keep"],
  bid: ["count", "stake", "shuts_out"],
};
const CLARITIES = [
  ["", trc("of puzzles", "Any")],
  ["plain", tr("Plain: a wide margin")],
  ["fine", tr("Fine: a narrow margin")],
];
const COUNTS = [2, 4, 6, 8, 12, 16, 24];
const TRIES_EACH = 25;
const FIELDS = ["kind", "reason", "clarity", "count", "rules", "seed"];
const CLOCKWISE = Object.values(NAMES);

const choices = h("div");
const progress = h("div.help", { role: "status" });
const exercises = h("div.exercises");
const key = h("section.panel.answer-key");
const request = new Latest((error, again) => render(progress, failure(error, again)));
const printButton = button(tr("Print"), () => print());
let fields, presets;

function drawExercise({ game, position, question, table: lying }, place) {
  const nameOf = (seat) => CLOCKWISE[placeOf(position, seat)];
  return h(
    "section.panel",
    h("h2", `${place + 1}. `, question),
    game === "schnapsen"
      ? [table({ ...position, ...lying }, { names: IN_PLAY }), situation(position)]
      : [fipsenTable(position, CLOCKWISE, () => ({})), position.auction && callList(position.auction, nameOf)],
    game === "schnapsen" &&
      position.history &&
      h("p.help", rich(tr("The play so far: {tricks}", { tricks: position.history }))),
    h("p.answer-line", tr("Your answer, and why:")),
  );
}

const drawAnswer = ({ game, seed, headline, explanation, lead }) =>
  h(
    "li",
    h("p", h("b", rich(headline))),
    reasons(explanation),
    h(
      "p.help",
      tr("The tempting answer loses about {loss}.", { loss: lossIn(game, lead) }),
      " ",
      tr("Puzzle {seed}", { seed }),
    ),
  );

function drawSheet(found) {
  render(exercises, found.map(drawExercise));
  render(key, found.length > 0 && [h("h2", tr("Answer key")), h("ol", found.map(drawAnswer))]);
  printButton.disabled = !found.length;
}

/** The seeds are tried in order, so an address gives the same sheet again. */
function make() {
  writeAddress(fields);
  const wanted = only(fields, ["kind", "reason", "clarity", ...(fields.kind === "bid" ? [] : ["rules"])]);
  const count = Math.min(Number(fields.count) || COUNTS[0], COUNTS.at(-1));
  request.run(async (call) => {
    const found = [];
    drawSheet(found);
    for (let tried = 0; found.length < count && tried < TRIES_EACH * count; tried++) {
      const figures = { found: found.length, count, tried };
      render(progress, h("span.working", tr("Found {found} of {count}, after {tried} puzzles…", figures)));
      const { exercise } = await call("exercise", { ...wanted, seed: Number(fields.seed) + tried });
      if (!exercise) continue;
      found.push(exercise);
      drawSheet(found);
    }
    const few = found.length < count && [" ", tr("Such puzzles are rare: try another reason or margin.")];
    render(progress, trn("{n} puzzle is ready.", "{n} puzzles are ready.", found.length), few);
  });
}

function makeAnother() {
  fields.seed = Math.floor(Math.random() * 1e6);
  make();
}

function drawChoices(patch = {}) {
  fields = { ...fields, ...patch, ...(patch.kind && { reason: "" }) };
  const lessons = (REASONS[fields.kind] ?? []).map((code) => [code, LESSONS[code]]);
  const counts = COUNTS.map((count) => [count, count]);
  const form = liveForm(
    drawChoices,
    field(tr("Kind of puzzle"), menu("kind", Object.entries(KINDS), { "data-key": "kind" })),
    field(tr("Reason"), menu("reason", [CLARITIES[0], ...lessons], { "data-key": "reason" })),
    field(tr("How clear"), menu("clarity", CLARITIES, { "data-key": "clarity" })),
    field(tr("How many"), menu("count", counts, { "data-key": "count" })),
    fields.kind !== "bid" && presetMenu(presets),
  );
  form.className = "sheet-form";
  fillForm(form, fields);
  render(choices, form);
}

export function start(main, status) {
  presets = Object.keys(status.schnapsen.rules).filter((name) => status.schnapsen.rules[name].closing);
  fields = { kind: "close", count: 6, ...readAddress(FIELDS) };
  const tools = h("div.tools", button(tr("Make a sheet"), makeAnother, { class: "primary" }), printButton);
  main.className = "single roomy";
  render(
    main,
    h("section.panel.not-printed", h("h2", tr("A sheet for a class")), choices, tools, progress),
    h("section", exercises),
    key,
  );
  drawChoices();
  drawSheet([]);
  if (fields.seed) make();
}

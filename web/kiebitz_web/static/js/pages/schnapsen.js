// The Schnapsen board: set a position up, read the answer, and play on from it.
//
// `line` holds the steps played from the position that was set up, and `at` how many of them are on the table.

import { filled, items, only, readAddress, strangeNames, writeAddress } from "../address.js";
import { Latest } from "../api.js";
import { button, disclosure, h, render } from "../dom.js";
import { Estimate } from "../estimate.js";
import { clearErrors, copyLinkButton, errorSlot, fillForm, ignored, showError, unfold } from "../forms.js";
import { shortcuts } from "../keys.js";
import { tr, trc } from "../language.js";
import { pack } from "../pack.js";
import { reveal, singleClicks } from "../pointer.js";
import { basisOf, drawAdvice } from "../schnapsen/advice.js";
import { Chooser } from "../schnapsen/choosing.js";
import { SCORE, factsForm, wholeScore } from "../schnapsen/facts.js";
import { leadSwitches, withoutItsMarriage } from "../schnapsen/lead.js";
import { Picker } from "../schnapsen/picker.js";
import { Ranges } from "../schnapsen/ranges.js";
import { drawRough } from "../schnapsen/rough.js";
import { RULE_FIELDS, showHouseRules } from "../schnapsen/rules.js";
import { inCodes } from "../schnapsen/setup.js";
import { IN_PLAY, ZONES, cardsIn, table, withReply } from "../schnapsen/table.js";
import { promptFor } from "../schnapsen/unfinished.js";
import { WhatIf } from "../schnapsen/what-if.js";
import { rich } from "../text.js";
import { Past } from "../undo.js";

const EXAMPLE = { hand: "AS QS AH AC QC", trump: "JS", won: "TH JH", lost: "TC KC" };
const NOT_THE_POSITION = ["line", "at", "seed", "samples"];
const ANY_TIME = [...RULE_FIELDS, ...SCORE, "dealer", "hints"]; // these may change in the middle of a line

const packPanel = h("section.panel.picker");
const felt = h("div");
const switches = h("div.line");
const line = h("div.line.steps");
const answer = new Estimate("advice", trc("of a position", "Analysis"));
const ranges = new Ranges();
const whatIf = new WhatIf();
const request = new Latest(refused);
const pasting = new Latest(({ reason, code }) => showError({ reason, code, field: "diagram" }));
const past = new Past();
const undoButton = button(tr("Undo"), undo);
let status, codes, names, form, picker, fields;
let board = null; // what the server makes of the fields
let shown = []; // the steps behind the table on the screen, from which a click plays on
let chooser = new Chooser([]);
let adding = false; // whether the last change looks like one of several: a card, or the first digit of a count

const allSteps = () => items(fields.line, /,/);
const steps = () => allSteps().slice(0, /^\d+$/.test(fields.at) ? Number(fields.at) : undefined);
const setUp = () => filled({ ...fields, ...Object.fromEntries(NOT_THE_POSITION.map((name) => [name, ""])) });

/** The options are those of `Past.add`, and the `zone` that Undo returns to. */
function change(patch, { zone = picker.zone, more = false, ...options } = {}) {
  const before = { fields, zone };
  adding = more;
  fields = filled(wholeScore({ ...fields, ...patch }, status.schnapsen.match));
  past.add(before, fields, options);
  return refresh();
}

/** Other facts make another position, to which the old steps and history do not belong. */
function edit(patch, options) {
  const keepsLine = Object.keys(patch).every((name) => ANY_TIME.includes(name));
  change({ ...(!keepsLine && { line: "", at: "" }), ...patch }, options);
}

function editCards(patch, zone) {
  const more = Boolean(picker.zone);
  edit({ ...withoutItsMarriage(fields, patch), history: "" }, { zone, more });
}

function editFacts({ trump_suit: trump, ...patch }, control) {
  const more = control.name.includes("points") && /^\d$/.test(control.value) && control.type === "text";
  edit(trump ? { trump } : patch, { run: control.type === "text" && control.name, more });
  if (trump && picker.zone === "trump") picker.choose(null);
}

const completed = (given) =>
  filled(wholeScore({ rules: status.defaults.rules, ...filled(given) }, status.schnapsen.match));

/** The board is one player's view. Cards that a diagram or an address gives as face up become unseen ones. */
function asSeen({ opp_hand, stock, ...position }) {
  return opp_hand ? { ...position, unseen: [opp_hand, stock].join(" ").trim() } : position;
}

function restore(other, zone) {
  [fields, adding] = [completed(other), false];
  picker.reset(zone);
  unfold(form, fields);
  refresh();
}

function startOver(other) {
  const next = completed({ ...only(fields, [...RULE_FIELDS, ...SCORE]), ...other });
  past.add({ fields, zone: picker.zone }, next, { step: true });
  restore(next);
}

const goTo = (at, all, run) =>
  change({ line: all.join(","), at: at < all.length ? String(at) : "" }, { step: true, run });

const lookAt = (at) =>
  at >= 0 && at <= allSteps().length && at !== steps().length && goTo(at, allSteps(), "look");

/** The later steps stay until another is played. */
async function play(step) {
  const at = shown.length;
  await goTo(at + 1, allSteps()[at] === step ? allSteps() : [...shown, step]);
  if (board) reveal(board.turn === "me" ? felt : packPanel);
}

/** A whole line comes as later steps, with its first on the table. */
async function layOut(more) {
  await goTo(shown.length + 1, [...shown, ...items(more, /,/)]);
  reveal(line);
}

/** A link brings no past. What was last done in it is to look at an earlier step, or else to play the last one. */
function undo() {
  if (past.isEmpty && !fields.line) return;
  const back =
    steps().length < allSteps().length ? { at: "" } : { line: allSteps().slice(0, -1).join(","), at: "" };
  const before = past.isEmpty ? { fields: { ...fields, ...back } } : past.takeBack();
  writeAddress(filled(before.fields));
  restore(before.fields, before.zone);
}

/** A click on a card in the hand plays it, from the first move on. */
function handProps(zone, code) {
  if (zone !== "hand" || board?.turn !== "me") return {};
  return { onclick: () => play(chooser.moveWith(code)), disabled: !chooser.cards.includes(code) };
}

function drawSetup() {
  const sum = (name) =>
    cardsIn(fields, name).reduce((total, code) => total + (status.schnapsen.pack[code] ?? 0), 0);
  const editing = {
    active: picker.zone,
    choose: picker.choose,
    sum: (name) => sum(name) > 0 && h("b.sum", sum(name)),
    takeBack: (name, code) => items(fields[name]).includes(code) && (() => picker.takeBack(code)),
  };
  const counts = { points: null, opp_points: null, pending: null, opp_pending: null };
  const found = board && { ...board.position, ...(board.table && only(board.table, ["played"])) };
  const sizes = only(board?.table ?? {}, ["opp_cards", "face_down"]);
  const view = { ...fields, ...counts, ...found, ...sizes, ...only(fields, ["won", "lost"]) };
  const errors = [...felt.querySelectorAll(".error:not(:empty)")];
  render(packPanel, picker.draw());
  render(felt, table(view, { editing, propsOf: handProps }));
  for (const error of errors) document.getElementById(error.id).replaceWith(error);
}

function drawLine() {
  const { position, table: lying, summary } = board;
  const tricks = (name) => [fields[name], lying[name]].join(" ");
  const view = withReply({ ...position, ...lying, won: tricks("won"), lost: tricks("lost") }, lying.reply);
  const choose = (code) => play(chooser.moveWith(code));
  const heading = h("header", h("h2", summary), board.turn === "opp" && chooser.switches(draw));
  render(packPanel, heading, pack(tr("The pack"), codes, choose, { open: chooser.cards }));
  render(felt, table(view, { propsOf: handProps, names: IN_PLAY }));
}

function drawSteps() {
  const at = steps().length;
  const step = (text, n) =>
    h(
      `button.step.${n < at ? (board?.steps[n].seat ?? "me") : "later"}`,
      { "data-key": n, "aria-current": n + 1 === at && "step", onclick: () => lookAt(n + 1) },
      rich(text),
    );
  const start = button(tr("Start"), () => lookAt(0), { class: "small", "aria-current": at === 0 && "step" });
  render(line, fields.line && [start, allSteps().map(step)]);
}

function drawForm() {
  fillForm(form, { ...fields, trump_suit: fields.trump });
  showHouseRules(form, fields);
  for (const part of form.querySelectorAll("fieldset")) part.disabled = steps().length > 0;
  form.querySelector("[data-pair=points_at_close]").hidden =
    !fields.closed_by && !fields.points_at_close && !fields.opp_points_at_close;
  for (const name of ["points", "opp_points"])
    form.elements[name].placeholder = board?.rough ? "?" : (board?.position[name] ?? 0);
}

/** A card chosen after an exchange may be the face-up one, which is in no hand yet. */
function drawSwitches() {
  const mine = board?.turn === "me";
  const taken = mine && chooser.has("exchange") && chooser.moveWith(board.position.trump);
  const lead = taken && button(rich(taken), () => play(taken), { "data-key": "taken" });
  const controls = mine && chooser.switches(draw);
  const leading = !steps().length && fields.trump && (fields.led || picker.zone === "led");
  render(
    switches,
    leading && leadSwitches(fields, (patch) => edit({ ...patch, history: "" })),
    mine && [h("span.help", tr("Click a card in your hand to play it.")), controls, lead],
  );
}

function draw() {
  undoButton.disabled = past.isEmpty && !fields.line;
  packPanel.dataset.turn = board ? (board.turn ?? "nobody") : "";
  drawForm();
  drawSteps();
  drawSwitches();
  if (steps().length && board) drawLine();
  else if (!steps().length || !felt.firstChild) drawSetup();
}

/** The user's own read is about the position on the table, wherever in the line that is. */
function onTheTable() {
  const hints = [board.position.hints, fields.hints].filter(Boolean).join(", ");
  return shown.length ? filled({ ...board.position, hints }) : setUp();
}

function analyse() {
  const budget = only(fields, ["seed", "samples"]);
  if (board.rough) {
    return answer.ask({
      path: fields.led || fields.closed_by ? "schnapsen/analyze" : "schnapsen/close",
      fields: { ...setUp(), ...budget },
      first: { samples: 32, positions: 6 },
      deep: { positions: 200 },
      draw: (advice) => (advice.rough ? drawRough(advice, startOver) : drawAdvice(advice)),
      basis: basisOf,
    });
  }
  if (board.turn !== "me") {
    return answer.say(h("p.empty", board.summary, board.turn && [" ", tr("Click the card in the pack.")]));
  }
  ranges.show(onTheTable());
  // Where only the rules stand in the way of closing, the answer to `close` says so.
  const mightClose = !board.position.led && !board.position.closed_by && board.table.face_down > 0;
  answer.ask({
    path: mightClose ? "schnapsen/close" : "schnapsen/analyze",
    fields: { ...onTheTable(), ...budget },
    first: { samples: 64 },
    deep: { samples: status.limits.samples },
    draw(advice) {
      ranges.showOwn(advice);
      if (advice.close) whatIf.offer({ ...onTheTable(), ...budget }, Boolean(board.table.played));
      return drawAdvice(advice, { onMove: play, onLine: layOut });
    },
    basis: basisOf,
  });
}

/** After a passing fault the table stays as it was. Steps that cannot be played leave none of their results up. */
function refused(error, again) {
  if (!error.passing && steps().length) {
    const drop = button(tr("Drop the moves"), () => goTo(0, []), { class: "small" });
    const start = { ...setUp(), points: null, opp_points: null };
    render(packPanel, h("header", h("h2", tr("These moves cannot be played")), drop));
    render(felt, table(start, { names: IN_PLAY }));
    shown = [];
  }
  const prompt = !steps().length && promptFor(error, fields, adding);
  if (prompt) answer.say(prompt);
  else answer.fail(error, again);
}

/** A diagram may be pasted anywhere on the page, or into its box. */
function pasted(text) {
  clearErrors();
  pasting.run(async (call) =>
    startOver(asSeen((await call("schnapsen/diagram", new Blob([text]))).position)),
  );
}

function diagramBox() {
  const box = h("textarea", { name: "diagram", rows: 6, spellcheck: "false", "aria-label": tr("Diagram") });
  document.addEventListener("paste", (event) => {
    const { target, clipboardData } = event;
    const text = clipboardData.getData("text");
    if (!text || target.matches("input")) return;
    event.preventDefault();
    pasted((box.value = text));
  });
  const help = h(
    "p.help",
    tr("A position as the Schnapsen Log prints it, with each player's cards by suit."),
  );
  const read = button(tr("Set it up"), () => pasted(box.value));
  return h("div.panel", disclosure(tr("Paste a diagram"), help, box, errorSlot("diagram"), read));
}

function refresh() {
  const asked = steps();
  board = null;
  ranges.show(null);
  whatIf.offer(null);
  clearErrors();
  draw();
  if (!fields.hand || !fields.trump) {
    request.cancel();
    return answer.say(
      h("p.empty", tr("Click your five cards, then the face-up trump.")),
      h("p.empty", tr("Later in a deal, add the cards that you have not seen, or else the tricks.")),
      h(
        "p.empty",
        button(tr("Show an example"), () => startOver(EXAMPLE)),
      ),
    );
  }
  answer.expire();
  return request.run(async (call) => {
    const found = await call("schnapsen/board", {
      ...setUp(),
      ...(asked.length && { line: asked.join(","), hints: "" }),
    });
    if (!inCodes(fields) || fields.opp_hand || fields.stock) {
      const start = asked.length ? await call("schnapsen/board", setUp()) : found;
      return restore({ ...asSeen(start.position), ...only(fields, NOT_THE_POSITION) });
    }
    [board, shown, chooser] = [found, asked, new Chooser(found.options ?? [])];
    draw();
    analyse();
  });
}

export function start(main, serverStatus) {
  status = serverStatus;
  codes = Object.keys(status.schnapsen.pack);
  names = [...status.schnapsen.fields, ...NOT_THE_POSITION];
  picker = new Picker(codes, () => fields, editCards, draw);
  form = factsForm(status, editFacts);
  const tools = h(
    "div.tools",
    undoButton,
    button(tr("Clear"), () => startOver({})),
    copyLinkButton(),
  );
  main.className = "three board";
  render(
    main,
    h("div.centre", packPanel, felt, switches, line, errorSlot("line"), tools, ranges.element),
    h("div.right", ignored(strangeNames(names)), errorSlot("*"), answer.element, whatIf.element),
    h("div.left", form, diagramBox()),
  );
  singleClicks(packPanel, felt, answer.element);
  const choose = (zone) => () => steps().length || picker.choose(zone);
  shortcuts({
    u: undo,
    ArrowLeft: () => lookAt(steps().length - 1),
    ArrowRight: () => lookAt(steps().length + 1),
    ...Object.fromEntries(Object.keys(ZONES).map((zone, n) => [n + 1, choose(zone)])),
  });
  addEventListener("popstate", () => restore(readAddress(names)));
  restore(readAddress(names));
}

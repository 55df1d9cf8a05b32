// The Schnapsen board: set a position up, read the answer, and play on from it.

import { filled, items, readAddress, writeAddress } from "../address.js";
import { Latest } from "../api.js";
import { button, h, render } from "../dom.js";
import { Estimate } from "../estimate.js";
import { clearErrors, copyLinkButton, errorSlot, fillForm } from "../forms.js";
import { shortcuts } from "../keys.js";
import { pack } from "../pack.js";
import { basisOf, drawAdvice } from "../schnapsen/advice.js";
import { Chooser } from "../schnapsen/choosing.js";
import { factsForm } from "../schnapsen/facts.js";
import { drawRough } from "../schnapsen/rough.js";
import { cardsIn, inCodes, moveCard, nextZone, placed, withoutUnseen } from "../schnapsen/setup.js";
import { IN_PLAY, ZONES, table, withReply } from "../schnapsen/table.js";
import { rich } from "../text.js";

const EXAMPLE = { hand: "AS QS AH AC QC", trump: "JS", won: "TH JH", lost: "TC KC" };
const PROMPTS = {
  hand: "Click the cards in your hand",
  trump: "Click the face-up trump card",
  won: "Click the cards in your tricks",
  lost: "Click the cards in the opponent's tricks",
  played: "Click played cards, whoever took them",
  known: "Click cards that the opponent is known to hold",
  led: "Click the card that the opponent has led",
};

const picker = h("section.panel.picker");
const felt = h("div");
const line = h("div.line");
const answer = new Estimate("advice", "Analysis");
const request = new Latest((error) => answer.fail(error));
const earlier = []; // the fields before each edit
let status, codes, form, fields, zone;
let board = null; // what the server makes of the fields
let chooser = null;

const steps = () => items(fields.line, /,/);

function change(patch, options) {
  if (!options?.step) earlier.push(fields);
  fields = filled({ ...fields, ...patch });
  writeAddress(fields, options);
  refresh();
}

function restore(other) {
  fields = filled(withoutUnseen({ rules: status.defaults.rules, ...other }, codes));
  zone = nextZone(fields, "hand");
  refresh();
}

function startOver(other) {
  earlier.push(fields);
  restore({ rules: fields.rules, ...other });
  writeAddress(fields, { step: true });
}

const goTo = (some) => change({ line: some.join(",") }, { step: true });
const play = (step) => board && goTo([...steps(), step]);

function undo() {
  if (fields.line) return goTo(steps().slice(0, -1));
  if (!earlier.length) return;
  restore(earlier.pop());
  writeAddress(fields);
}

function chooseZone(name) {
  zone = name;
  if (!fields.line) drawSetup();
}

function place(code, target) {
  const moved = moveCard(fields, code, target, codes);
  if (target) zone = nextZone(moved, target);
  change({ ...moved, line: "" });
}

function drawSetup() {
  const pick = (code) => place(code, cardsIn(fields, zone).includes(code) ? null : zone);
  const sum = (name) =>
    cardsIn(fields, name).reduce((total, code) => total + (status.schnapsen.pack[code] ?? 0), 0);
  const editing = { active: zone, choose: chooseZone, sum: (name) => sum(name) > 0 && h("b.sum", sum(name)) };
  const { points, opp_points, pending, opp_pending } = board?.position ?? {};
  const { opp_cards, face_down } = board?.table ?? {};
  const view = { ...fields, points, opp_points, pending, opp_pending, opp_cards, face_down };
  const errors = [...felt.querySelectorAll(".error:not(:empty)")];
  render(
    picker,
    h("header", h("h2", PROMPTS[zone])),
    pack("The pack", codes, pick, { taken: placed(fields) }),
  );
  render(felt, table(view, { editing, propsOf: (_, code) => ({ onclick: () => place(code, null) }) }));
  for (const error of errors) document.getElementById(error.id).replaceWith(error);
}

function drawLine() {
  const { position, table: lying, turn, summary } = board;
  const tricks = (name) => [fields[name], lying[name]].join(" ");
  const view = withReply({ ...position, ...lying, won: tricks("won"), lost: tricks("lost") }, lying.reply);
  const choose = (code) => play(chooser.moveWith(code));
  const heading = h("header", h("h2", summary), turn && chooser.switches(draw));
  const propsOf = (name, code) =>
    turn === "me" && name === "hand"
      ? { onclick: () => choose(code), disabled: !chooser.cards.includes(code) }
      : {};
  render(picker, heading, pack("The pack", codes, choose, { open: chooser.cards }));
  render(felt, table(view, { propsOf, names: IN_PLAY }));
}

function drawSteps() {
  const step = (text, n) =>
    h(
      `button.step.${board?.steps[n].seat ?? "me"}`,
      { "data-key": n, onclick: () => goTo(steps().slice(0, n + 1)) },
      rich(text),
    );
  render(line, fields.line && [button("Start", () => goTo([]), { class: "small" }), steps().map(step)]);
}

function drawForm() {
  fillForm(form, { ...fields, trump_suit: fields.trump });
  form.querySelector("fieldset").disabled = Boolean(fields.line);
  form.querySelector("[data-pair=points_at_close]").hidden =
    !fields.closed_by && !fields.points_at_close && !fields.opp_points_at_close;
  for (const name of ["points", "opp_points"])
    form.elements[name].placeholder = board?.rough ? "?" : (board?.position[name] ?? 0);
}

function draw() {
  drawForm();
  drawSteps();
  if (fields.line && board) drawLine();
  else if (!fields.line || !felt.firstChild) drawSetup();
}

function analyse(question) {
  if (board.rough) {
    return answer.ask({
      path: fields.led || fields.closed_by ? "schnapsen/analyze" : "schnapsen/close",
      fields: question,
      first: { method: "determinization", samples: 32, positions: 6 },
      deep: { positions: 200 },
      draw: (advice) => (advice.rough ? drawRough(advice, startOver) : drawAdvice(advice)),
      basis: basisOf,
    });
  }
  if (board.turn !== "me") {
    return answer.say(h("p.empty", board.summary, board.turn && " Click the card in the pack."));
  }
  answer.ask({
    path: board.options.some((move) => move.includes("close")) ? "schnapsen/close" : "schnapsen/analyze",
    fields: fields.line ? { ...board.position, seed: fields.seed, samples: fields.samples } : question,
    first: { method: "determinization", samples: 64 },
    deep: { samples: status.limits.samples },
    draw: (advice) => drawAdvice(advice, { onMove: play }),
    basis: basisOf,
  });
}

function refresh() {
  const { line: _, ...question } = fields;
  const { seed, samples, ...position } = fields;
  board = null;
  clearErrors();
  draw();
  if (!fields.hand || !fields.trump) {
    request.cancel();
    return answer.say(
      h("p.empty", "Click your five cards, then the face-up trump. Later in a deal, add the tricks too."),
      h(
        "p.empty",
        button("Show an example", () => startOver(EXAMPLE)),
      ),
    );
  }
  answer.expire();
  request.run(async (call) => {
    board = await call("schnapsen/board", position);
    if (!fields.line && !inCodes(fields)) return restore({ ...board.position, seed, samples });
    chooser = new Chooser(board.options ?? []);
    draw();
    analyse(question);
  });
}

export function start(main, serverStatus) {
  status = serverStatus;
  codes = Object.keys(status.schnapsen.pack);
  form = factsForm(status, ({ trump_suit, ...patch }) => change(trump_suit ? { trump: trump_suit } : patch));
  const tools = h(
    "div.tools",
    button("Undo", undo),
    button("Clear", () => startOver({})),
    copyLinkButton(),
  );
  main.className = "three";
  render(
    main,
    h("div.centre", picker, felt, line, errorSlot("line"), tools),
    h("div.right", errorSlot("*"), answer.element),
    h("div.left", form),
  );
  shortcuts({
    u: undo,
    ...Object.fromEntries(Object.keys(ZONES).map((name, n) => [n + 1, () => chooseZone(name)])),
  });
  addEventListener("popstate", () => restore(readAddress()));
  restore(readAddress());
}

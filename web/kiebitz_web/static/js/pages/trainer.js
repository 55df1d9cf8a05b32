// The trainer: made-up puzzles of three kinds, and your own mistakes. The server marks an answer once it is given.

import { items, link, only, readAddress, writeAddress } from "../address.js";
import { Latest } from "../api.js";
import { button, h, panel, render } from "../dom.js";
import { drawAdvice as drawFipsenAdvice } from "../fipsen/advice.js";
import { actionName, callButtons, callList, glossary } from "../fipsen/calls.js";
import { NAMES } from "../fipsen/sheet.js";
import { boardLink, placeOf, table as fipsenTable } from "../fipsen/table.js";
import { failure, fillForm, liveForm, toggles } from "../forms.js";
import { arrows, shortcuts } from "../keys.js";
import { tr, trc } from "../language.js";
import { reveal, singleClicks } from "../pointer.js";
import { drawAdvice } from "../schnapsen/advice.js";
import { Chooser } from "../schnapsen/choosing.js";
import { presetMenu } from "../schnapsen/rules.js";
import { situation } from "../schnapsen/situation.js";
import { IN_PLAY, table } from "../schnapsen/table.js";
import { lossIn, moment, rich } from "../text.js";

const KINDS = [
  ["close", tr("Close or not?")],
  ["card", tr("Which card?")],
  ["bid", tr("What do you bid?")],
  ["mistake", tr("Your mistakes")],
];
const CLOSING = { close: trc("the stock", "Close"), open: tr("Keep it open") };
const CLOCKWISE = Object.values(NAMES);

const felt = h("div");
const question = h("section.panel.puzzle");
const explanation = h("div");
const tally = h("div.body");
const request = new Latest(failed);
const counting = new Latest(() => {}); // the puzzle's own request shows what is wrong
let kinds, rules, fields, puzzle, chooser;
let putAway = []; // the cards chosen so far, where the puzzle is a discard
let stage = "looking"; // then "asking", "checking" and "answered"

const title = () => h("h2", puzzle?.seed != null ? tr("Puzzle {seed}", { seed: puzzle.seed }) : tr("Puzzle"));
const facts = () => puzzle.game === "schnapsen" && situation(puzzle.position);
const onward = () => button(tr("Next puzzle"), () => next(), { class: "primary" });

async function drawTally(send) {
  const { kinds: counts, recent, mistakes } = await send(link("trainer", only(fields, ["kind"])));
  const { asked, right, streak } = counts[fields.kind] ?? {};
  const dot = (answer) =>
    h(
      `${answer.gone ? "span" : "a"}.dot.${answer.right ? "solved" : "missed"}`,
      {
        href: !answer.gone && link("/trainer", { puzzle: answer.id }),
        role: answer.gone && "img",
        title: answer.gone && tr("Its game was deleted or changed"),
        "aria-label": answer.right ? tr("Solved") : tr("Missed"),
      },
      answer.right ? "✓" : "✕",
    );
  render(
    tally,
    h(
      "p.score",
      asked
        ? tr("{right} of {asked} right, {streak} in a row", { right, asked, streak })
        : tr("None of this kind answered yet"),
    ),
    recent.length > 0 && h("p.dots", recent.map(dot)),
    h("p.help.due", tr("Your mistakes: {due} due, {waiting} waiting, {learned} learned.", mistakes)),
  );
}

function drawTable() {
  const { game, kind, position, choices } = puzzle;
  const playing = (cards, code, action) =>
    stage === "asking" && { onclick: () => answer(action()), disabled: !cards.includes(code) };
  if (game === "fipsen") {
    const toggle = (code) => {
      putAway = items(position.hand).filter((other) => putAway.includes(other) !== (other === code));
      ask();
    };
    const discarding = (code) =>
      stage === "asking" && { onclick: () => toggle(code), "aria-pressed": String(putAway.includes(code)) };
    const propsOf = (code) =>
      position.phase === "discard"
        ? discarding(code)
        : position.phase === "play" && playing(choices, code, () => code);
    return render(felt, fipsenTable(position, CLOCKWISE, propsOf));
  }
  const propsOf = (zone, code) =>
    (zone === "hand" && kind !== "close" && playing(chooser.cards, code, () => chooser.moveWith(code))) || {};
  render(felt, table({ ...position, ...puzzle.table }, { names: IN_PLAY, propsOf }));
}

function controls() {
  const { game, kind, position, choices } = puzzle;
  const choice = (label, action) =>
    button(label, () => answer(action), { "data-key": action, "data-action": action });
  const row = (label) =>
    h(
      "div.tools.guesses",
      { onkeydown: arrows },
      choices.map((action) => choice(label(action), action)),
    );
  if (kind === "close") return row((action) => CLOSING[action]);
  if (game === "schnapsen") {
    const taken = chooser.has("exchange") && chooser.moveWith(position.trump);
    const help = h("span.help", tr("Click a card in your hand."));
    return h("div.line", help, chooser.switches(ask), taken && choice(rich(taken), taken));
  }
  const calls = position.auction && callList(position.auction, (seat) => CLOCKWISE[placeOf(position, seat)]);
  if (position.phase === "auction") return [calls, callButtons(choices, answer), glossary()];
  if (position.phase === "discard") {
    const cards = putAway.join(" ");
    return [
      calls,
      button(trc("button", "Put away"), () => answer(cards), {
        class: "primary",
        disabled: !choices.includes(cards),
      }),
    ];
  }
  if (position.phase === "play") return [calls, h("p.help", tr("Click a card in your hand."))];
  return [
    calls,
    h(
      "div.line",
      choices.map((action) => choice(actionName(action, position.phase), action)),
    ),
  ];
}

function ask() {
  stage = "asking";
  drawTable();
  render(question, title(), h("p.headline", rich(puzzle.question)), facts(), controls());
}

/** The keyboard begins at the answers, unless it is busy in a menu. */
function focusOnTheAnswers() {
  if (document.activeElement.matches("input, select")) return;
  const first = felt.querySelector("button:enabled") ?? question.querySelector("button:enabled");
  first?.focus({ preventScroll: true });
}

function explain(marked) {
  const { game, position, source, deal, step } = puzzle;
  const address = game === "schnapsen" ? link("/", position) : boardLink(position);
  const more = onward();
  render(
    question,
    h(
      `p.result.${marked.right ? "solved" : "missed"}`,
      { role: "status" },
      marked.right ? tr("✓ Right") : tr("✕ Not this time"),
    ),
    !marked.right && h("p", tr("Your answer loses {loss}.", { loss: lossIn(game, marked.loss) })),
    !marked.counted &&
      h("p.help.uncounted", tr("You have answered this before, so it does not count again.")),
    facts(),
    marked.due && h("p.help", tr("It comes back on {date}.", { date: moment(marked.due) })),
    h(
      "div.tools",
      more,
      address && h("a.button", { href: address }, tr("Open on the board")),
      source &&
        h(
          "a.button",
          { href: link("/review", { game: source, deal, step }) },
          tr("Review deal {deal}", { deal }),
        ),
    ),
  );
  const advice =
    game === "schnapsen"
      ? drawAdvice(marked.answer, { marked: marked.choice })
      : drawFipsenAdvice(marked.answer);
  render(explanation, h("section.panel.advice", h("h2", tr("Explanation")), advice));
  more.focus({ preventScroll: true });
  reveal(question);
}

function answer(choice) {
  if (stage !== "asking" || !puzzle.choices.includes(choice)) return;
  request.run(async (send) => {
    stage = "checking";
    drawTable();
    render(question, title(), h("p.empty.working", tr("Checking…")));
    const marked = await send(`puzzles/${puzzle.id}`, { choice });
    stage = "answered";
    explain(marked);
    await counting.run(drawTally);
  });
}

/** Trying again sends the same answer, or asks for the same puzzle. */
function failed(error, again) {
  stage = "answered";
  render(
    question,
    title(),
    failure(error, again),
    h(
      "div.tools",
      button(tr("Another puzzle"), () => next()),
    ),
  );
}

function nothingDue() {
  render(felt, table({}, { names: IN_PLAY }));
  render(
    question,
    h("h2", tr("No mistake is due")),
    h(
      "p",
      tr(
        "The mistakes in your reviewed games come back here, at growing intervals until you have learned them.",
      ),
    ),
    h("div.tools", h("a.button.primary", { href: "/play" }, tr("Play a game"))),
  );
}

function drawForms() {
  for (const form of [kinds, rules]) fillForm(form, fields);
  rules.hidden = !["close", "card"].includes(fields.kind);
  counting.run(drawTally);
}

function show() {
  drawForms();
  request.run(async (send) => {
    [stage, puzzle, putAway] = ["looking", null, []];
    render(explanation);
    render(question, title(), h("p.empty.working", tr("Looking for a position with a clear answer…")));
    const wanted = only(fields, rules.hidden ? ["kind", "seed"] : ["kind", "seed", "rules"]);
    puzzle = fields.puzzle
      ? await send(`puzzles/${encodeURIComponent(fields.puzzle)}`)
      : (await send("puzzles", wanted)).puzzle;
    if (!puzzle) return nothingDue();
    fields = { ...fields, kind: puzzle.kind, ...(puzzle.kind === "mistake" && { puzzle: puzzle.id }) };
    writeAddress(fields);
    drawForms();
    chooser = new Chooser(puzzle.choices);
    ask();
    focusOnTheAnswers();
  });
}

/** An answer that is being checked is waited for, so that it counts and is seen. */
function next(patch) {
  if (stage === "checking") return drawForms();
  const step = "seed" in fields || "puzzle" in fields;
  fields = only({ ...fields, ...patch }, ["kind", "rules"]);
  if (fields.kind !== "mistake") fields.seed = Math.floor(Math.random() * 1e6);
  writeAddress(fields, { step });
  show();
}

export function start(main, status) {
  const closing = Object.keys(status.schnapsen.rules).filter((name) => status.schnapsen.rules[name].closing);
  const restore = () => {
    const usual = closing.includes(status.defaults.rules) ? status.defaults.rules : closing[0];
    fields = { kind: "close", rules: usual, ...readAddress(["kind", "rules", "seed", "puzzle"]) };
    stage = "looking";
    (fields.seed || fields.puzzle ? show : next)();
  };
  kinds = liveForm(next, h("section.panel.kinds", toggles("kind", "radio", tr("Kind of puzzle"), KINDS)));
  rules = liveForm(next, panel(tr("Rules"), presetMenu(closing)));
  main.className = "three";
  render(felt, table({}, { names: IN_PLAY }));
  render(
    main,
    h("div.centre", kinds, felt),
    h("div.right", question, explanation),
    h("div.left", panel(tr("Your score"), tally), rules, h("a.button", { href: "/sheet" }, tr("A sheet for a class"))),
  );
  singleClicks(felt, question);
  shortcuts({ c: () => answer("close"), o: () => answer("open"), n: next });
  addEventListener("popstate", restore);
  restore();
}

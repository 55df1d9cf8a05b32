// The Fipsen board: a hand's contracts, then the auction, then the skat and the discard.

import { filled, items, only, readAddress, strangeNames, writeAddress } from "../address.js";
import { Latest } from "../api.js";
import { card, chip, slot } from "../art.js";
import { button, h, panel, render } from "../dom.js";
import { Estimate } from "../estimate.js";
import { basisOf, drawAdvice } from "../fipsen/advice.js";
import { callButtons, callList, callName, callsOf, glossary, markAdvised } from "../fipsen/calls.js";
import { drawOdds } from "../fipsen/grid.js";
import { rulesMenus } from "../fipsen/rules.js";
import {
  clearErrors,
  copyLinkButton,
  errorSlot,
  field,
  fillForm,
  ignored,
  liveForm,
  menu,
  toggles,
} from "../forms.js";
import { arrows, shortcuts } from "../keys.js";
import { FIELDS, tr, trc, trn } from "../language.js";
import { pack } from "../pack.js";
import { singleClicks } from "../pointer.js";
import { Past } from "../undo.js";

const HAND_SIZE = 5;
const EXAMPLE = "AS KS 9S AH 7C";
const SEATS = [
  ["1", tr("1 Forehand")],
  ["2", "2"],
  ["3", "3"],
  ["4", tr("4 Dealer")],
];
const RULES = ["first_lead", "option_ranking"];
const CARD_FIELDS = ["hand", "skat"];
const SETTING = [...CARD_FIELDS, "seat", "auction", "notation", ...RULES];
const NAMES = [...SETTING, "opponents", "contract", "trump", "declared", "seed", "samples"];
const BUDGETS = { first: { samples: 60 }, deep: { samples: 30000 } }; // the default goes up to 12,000

const picker = h("div");
const felt = h("div.felt.plain");
const calling = h("div.controls");
const taking = h("div.controls");
const odds = new Estimate("odds", tr("Contracts"));
const bid = new Estimate("bid", tr("Auction"), calling, errorSlot("auction"));
const discard = new Estimate("discard", tr("Skat and discard"), taking, errorSlot("skat"));
const request = new Latest((error, again) => {
  odds.element.hidden = false;
  odds.fail(error, again);
  for (const part of [bid, discard]) part.say();
  if (error.passing) return;
  render(calling, fields.auction && button(tr("Clear the calls"), () => change({ auction: "" })));
  render(taking, fields.skat && button(tr("Clear the skat"), () => change({ skat: "" })));
});
const past = new Past();
const undoButton = button(tr("Undo"), undo);
let codes, form, fields;

const cardsOf = (name) => codes.filter((code) => items(fields[name]).includes(code));

function change(patch) {
  const before = fields;
  fields = filled({ ...fields, ...patch });
  past.add(before, fields);
  refresh();
}

/** Other fields, which are nothing that the player did. */
function replace(other) {
  fields = filled(other);
  writeAddress(fields);
  refresh();
}

/** A link brings no past. What was last done in it is the skat, or else the last call. */
function undo() {
  if (!past.isEmpty) replace(past.takeBack());
  else if (fields.skat) replace({ ...fields, skat: "" });
  else replace({ ...fields, auction: items(fields.auction, /,/).slice(0, -1).join(",") });
}

/** The field's cards with this one added, or taken out again. When there is no room, the last gives way. */
function toggled(name, code, room) {
  const cards = cardsOf(name);
  return (
    cards.includes(code) ? cards.filter((other) => other !== code) : [...cards.slice(0, room - 1), code]
  ).join(" ");
}

/** Another hand is another deal, so all that followed from the old one goes. */
const setHand = (hand) => change({ hand, auction: "", skat: "", declared: "", contract: "", trump: "" });
const pick = (code) => setHand(toggled("hand", code, HAND_SIZE));

function drawAuction(board, question) {
  const nameOf = (seat) => (seat === board.seat ? trc("player", "You") : tr("Seat {seat}", { seat }));
  const say = (call) =>
    change({ auction: [...callsOf(board.auction).map(([, word]) => word), call].join(",") });
  const prompt =
    board.turn === board.seat
      ? tr("What do you say?")
      : tr("What does seat {seat} say?", { seat: board.turn });
  render(
    calling,
    board.auction && callList(board.auction, nameOf),
    h("h3", board.turn ? prompt : board.summary),
    board.turn && [callButtons(board.options, say), glossary()],
  );
  if (board.turn !== board.seat)
    return bid.say(board.turn && h("p.help", tr("Advice appears when it is your turn.")));
  const draw = (advice) => {
    markAdvised(calling, advice.best);
    return drawAdvice(advice);
  };
  bid.ask({ path: "fipsen/bid", fields: question, ...BUDGETS, draw, basis: basisOf });
  markAdvised(calling, bid.answer?.best);
}

/** The skat stays as it was clicked, whatever the contract. Those that take as many cards are weighed. */
function drawSkat(board, question) {
  const skat = cardsOf("skat");
  const won = board.phase === "declaring";
  const ask = (more) =>
    discard.ask({
      path: "fipsen/discard",
      fields: { ...question, ...more },
      ...BUDGETS,
      draw: drawAdvice,
      basis: basisOf,
    });
  const chosen = board.contracts.find(({ contract }) => contract === fields.declared);
  const { contract, draws } = chosen ?? board.contracts[0] ?? { draws: 0 };
  const options = board.contracts.map((entry) => [entry.contract, callName(entry.contract)]);
  const contracts = menu(
    "declared",
    won ? [["", tr("The best that the calls allow")], ...options] : options,
    {
      "data-key": "declared",
      onchange: () => change({ declared: contracts.value }),
    },
  );
  const open = codes.filter((code) => !cardsOf("hand").includes(code));
  const take = (code) => change({ skat: toggled("skat", code, Math.max(draws, skat.length)) });
  contracts.value = chosen?.contract ?? contracts.options[0]?.value;
  const tooMany = trn(
    "This contract takes up {n} card. Click the others to put them back.",
    "This contract takes up {n} cards. Click the others to put them back.",
    draws,
  );
  const tooFew = won
    ? trn(
        "If you take the skat, click the {n} card that you took up.",
        "If you take the skat, click the {n} cards that you took up.",
        draws,
      )
    : trn("Click the {n} card that you took up.", "Click the {n} cards that you took up.", draws);
  render(
    taking,
    draws > 0 && [
      field(tr("Your contract"), contracts),
      skat.length !== draws && h("p.help", skat.length > draws ? tooMany : tooFew),
      pack(tr("The skat"), codes, take, { taken: skat, open, draw: chip }),
    ],
  );
  if (draws && skat.length === draws)
    return ask({ skat: skat.join(" "), contract: won ? chosen?.contract : contract });
  if (won) return ask({});
  discard.say(!draws && h("p.empty", tr("After these calls you do not take up the skat.")));
}

/** Once the auction is over no bid is advised, and what comes next stands first. */
function drawSteps(board) {
  const { contract, trump } = fields;
  const question = {
    ...only(board, ["hand", "seat"]),
    ...only(fields, [...RULES, "auction", "opponents", "seed", "samples"]),
  };
  const over = !["auction", "fips"].includes(board.phase);
  odds.element.hidden = over;
  bid.element.hidden = discard.element.hidden = board.phase === "fips";
  if (over) odds.say();
  else {
    const draw = (answer) => drawOdds(answer, change);
    odds.ask({
      path: "fipsen/odds",
      fields: { ...question, contract, trump },
      ...BUDGETS,
      draw,
      basis: basisOf,
    });
  }
  drawAuction(board, question);
  drawSkat(board, question);
}

function refresh() {
  const cards = cardsOf("hand");
  const slots = Array.from({ length: HAND_SIZE - cards.length }, () => slot());
  undoButton.disabled = past.isEmpty && !fields.auction && !fields.skat;
  clearErrors();
  fillForm(form, fields);
  render(picker, pack(tr("The pack"), codes, pick, { taken: cards }));
  render(
    felt,
    h(
      "div.cards",
      { "data-zone": "hand", onkeydown: arrows },
      cards.map((code) => card(code, { onclick: () => pick(code) })),
      slots,
    ),
  );
  bid.element.hidden = discard.element.hidden = cards.length < HAND_SIZE;
  if (cards.length < HAND_SIZE) {
    request.cancel();
    odds.element.hidden = false;
    for (const part of [bid, discard]) part.say();
    return odds.say(
      h("p.empty", tr("Click your five cards and choose your seat, to see what every contract is worth.")),
      h(
        "p.empty",
        button(tr("Show an example"), () => setHand(EXAMPLE)),
      ),
    );
  }
  request.run(async (call) => drawSteps(await call("fipsen/board", only(fields, SETTING))));
}

/** In an address, cards may be spelled in any way. The server reads them, or says why it cannot. */
function restore() {
  fields = { seat: "1", ...readAddress(NAMES) };
  refresh();
  if (CARD_FIELDS.every((name) => items(fields[name]).length === cardsOf(name).length)) return;
  request.run(async (call) => {
    const { hand, skat } = await call("fipsen/board", only(fields, SETTING));
    replace({ ...fields, hand, skat });
  });
}

export function start(main, status) {
  codes = status.fipsen.pack;
  form = liveForm(
    change,
    panel(
      tr("Seat and rules"),
      field(tr("Your seat"), toggles("seat", "radio", tr("Your seat"), SEATS)),
      field(FIELDS.fipsen.opponents.label, menu("opponents", FIELDS.fipsen.opponents.choices)),
      h("div.columns", rulesMenus()),
    ),
  );
  const tools = h(
    "div.tools",
    undoButton,
    button(tr("Clear"), () => setHand("")),
    copyLinkButton(),
  );
  main.className = "two";
  render(
    main,
    h("div.centre", panel(tr("Click your five cards"), picker), felt, errorSlot("hand"), form, tools),
    h("div.right", ignored(strangeNames(NAMES)), errorSlot("*"), odds.element, bid.element, discard.element),
  );
  singleClicks(picker, felt, taking);
  shortcuts({ u: undo });
  restore();
}

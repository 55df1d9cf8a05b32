// The Fipsen board: a hand's contracts, then the auction, then the skat and the discard.

import { filled, items, readAddress, writeAddress } from "../address.js";
import { Latest } from "../api.js";
import { card, chip, slot } from "../art.js";
import { button, h, panel, render } from "../dom.js";
import { Estimate } from "../estimate.js";
import { basisOf, drawAdvice } from "../fipsen/advice.js";
import { callButtons, callList, callName, callsOf, markAdvised } from "../fipsen/calls.js";
import { drawOdds } from "../fipsen/grid.js";
import { rulesMenus } from "../fipsen/rules.js";
import {
  clearErrors,
  copyLinkButton,
  errorSlot,
  field,
  fillForm,
  liveForm,
  menu,
  toggles,
} from "../forms.js";
import { arrows, shortcuts } from "../keys.js";
import { pack } from "../pack.js";
import { counted } from "../text.js";

const HAND_SIZE = 5;
const EXAMPLE = "AS KS 9S AH 7C";
const SEATS = [
  ["1", "1 Forehand"],
  ["2", "2"],
  ["3", "3"],
  ["4", "4 Dealer"],
];
const BUDGETS = { first: { samples: 60 }, deep: { samples: 6000 } };

const picker = h("div");
const felt = h("div.felt.plain");
const calling = h("div.controls");
const taking = h("div.controls");
const odds = new Estimate("odds", "1 · Contracts");
const bid = new Estimate("bid", "2 · Auction", calling, errorSlot("auction"));
const discard = new Estimate("discard", "3 · Skat and discard", taking, errorSlot("skat"));
const request = new Latest((error) => {
  for (const part of [odds, bid, discard]) part.fail(error);
  render(calling, fields.auction && button("Clear the calls", () => change({ auction: "" })));
  render(taking);
});
let codes, form, fields;

const cardsOf = (name) => codes.filter((code) => items(fields[name]).includes(code));

function change(patch) {
  fields = filled({ ...fields, ...patch });
  writeAddress(fields);
  refresh();
}

/** The field's cards with this one added, or taken out again. When there is no room, the last gives way. */
function toggled(name, code, room) {
  const cards = cardsOf(name);
  return (
    cards.includes(code) ? cards.filter((other) => other !== code) : [...cards.slice(0, room - 1), code]
  ).join(" ");
}

const setHand = (hand) => change({ hand, skat: "", contract: "", trump: "" });
const pick = (code) => setHand(toggled("hand", code, HAND_SIZE));
const takeBack = () => change({ auction: items(fields.auction, /,/).slice(0, -1).join(",") });

function drawAuction(board, question) {
  const nameOf = (seat) => (seat === board.seat ? "You" : `Seat ${seat}`);
  const say = (call) =>
    change({ auction: [...callsOf(board.auction).map(([, word]) => word), call].join(",") });
  const prompt = board.turn === board.seat ? "What do you say?" : `What does seat ${board.turn} say?`;
  render(
    calling,
    board.auction &&
      h("div.line", callList(board.auction, nameOf), button("Undo", takeBack, { class: "small" })),
    h("h3", board.turn ? prompt : board.summary),
    callButtons(board.options, say),
  );
  if (board.turn !== board.seat)
    return bid.say(board.turn && h("p.help", "Advice appears when it is your turn."));
  const draw = (advice) => {
    markAdvised(calling, advice.best);
    return drawAdvice(advice);
  };
  bid.ask({ path: "fipsen/bid", fields: question, ...BUDGETS, draw, basis: basisOf });
  markAdvised(calling, bid.answer?.best);
}

function drawSkat(board, question) {
  const chosen = board.contracts.find(({ contract }) => contract === fields.declared) ?? board.contracts[0];
  if (!chosen) {
    render(taking);
    return discard.say(h("p.empty", "After these calls you do not take up the skat."));
  }
  const skat = cardsOf("skat").slice(0, chosen.draws);
  const options = board.contracts.map(({ contract }) => [contract, callName(contract)]);
  const contracts = menu("declared", options, {
    "data-key": "declared",
    onchange: () => change({ declared: contracts.value }),
  });
  const open = codes.filter((code) => !cardsOf("hand").includes(code));
  const take = (code) => change({ skat: toggled("skat", code, chosen.draws) });
  contracts.value = chosen.contract;
  render(
    taking,
    field("Your contract", contracts),
    pack("The skat", codes, take, { taken: skat, open, draw: chip }),
  );
  if (skat.length < chosen.draws)
    return discard.say(h("p.help", `Click the ${counted(chosen.draws, "card")} that you took up.`));
  const asked = { ...question, contract: chosen.contract, skat: skat.join(" ") };
  discard.ask({ path: "fipsen/discard", fields: asked, ...BUDGETS, draw: drawAdvice, basis: basisOf });
}

function refresh() {
  const cards = cardsOf("hand");
  const slots = Array.from({ length: HAND_SIZE - cards.length }, () => slot());
  clearErrors();
  fillForm(form, fields);
  render(picker, pack("The pack", codes, pick, { taken: cards }));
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
    for (const part of [bid, discard]) part.say();
    return odds.say(
      h("p.empty", "Click your five cards and choose your seat, to see what every contract is worth."),
      h(
        "p.empty",
        button("Show an example", () => setHand(EXAMPLE)),
      ),
    );
  }
  const { seat, first_lead, option_ranking, auction, contract, trump, seed, samples } = fields;
  const hand = { hand: cards.join(" "), seat, first_lead, option_ranking };
  request.run(async (call) => {
    const board = await call("fipsen/board", { ...hand, auction });
    const draw = (answer) => drawOdds(answer, change);
    odds.ask({
      path: "fipsen/odds",
      fields: { ...hand, contract, trump, seed, samples },
      ...BUDGETS,
      draw,
      basis: basisOf,
    });
    for (const drawStep of [drawAuction, drawSkat]) drawStep(board, { ...hand, auction, seed, samples });
  });
}

export function start(main, status) {
  codes = status.fipsen.pack;
  fields = { seat: "1", ...readAddress() };
  form = liveForm(
    change,
    panel(
      "Seat and rules",
      field("Your seat", toggles("seat", "radio", "Your seat", SEATS)),
      h("div.columns", rulesMenus()),
    ),
  );
  const tools = h(
    "div.tools",
    button("Clear", () => change({ auction: "", declared: "" }) || setHand("")),
    copyLinkButton(),
  );
  main.className = "two";
  render(
    main,
    h("div.centre", panel("Click your five cards", picker), felt, errorSlot("hand"), form, tools),
    h("div.right", errorSlot("*"), odds.element, bid.element, discard.element),
  );
  shortcuts({ u: takeBack });
  refresh();
  // In an address, cards may be spelled in any way. The server reads them, or says why it cannot.
  if (items(fields.hand).length > cardsOf("hand").length) {
    request.run(async (call) =>
      change({ hand: (await call("fipsen/board", { hand: fields.hand, seat: fields.seat })).hand }),
    );
  }
}

// The review of a Schnapsen record: a graph of the value, every decision, and the position of the chosen one.

import { link, readAddress, writeAddress } from "../address.js";
import { ApiError, Latest, call } from "../api.js";
import { button, figures, h, panel, render } from "../dom.js";
import { Estimate } from "../estimate.js";
import { clearErrors, errorSlot, showError } from "../forms.js";
import { shortcuts } from "../keys.js";
import { basisOf, moveTable } from "../schnapsen/advice.js";
import { graph, markOf } from "../schnapsen/graph.js";
import { IN_PLAY, table } from "../schnapsen/table.js";
import { recall, remember } from "../storage.js";
import { amount, counted, points, rich, signed } from "../text.js";
import { uploadForm } from "../upload.js";

const MARKS = { blunder: "??", slip: "?" };

const chart = h("div.stack");
const felt = h("div");
const side = h("div.stack");
const open = h("a.button", "Open on the board");
const overview = new Estimate("overview", "Review");
const detail = new Estimate("decision", "Decision");
const looking = new Latest(showError);
const form = uploadForm((file) => begin(file));
let main, status, review, at;

const nameOf = (seat) => review.players[seat]?.name ?? (seat === "me" ? "You" : "Opponent");

function players() {
  const player = ([seat, { blunders, decisions, error_rate, error_rate_ci95 }]) =>
    h(
      "div.player",
      { "data-seat": seat },
      h("b.name", nameOf(seat)),
      h("dl", h("dt", "Decisions"), h("dd", decisions), h("dt", "Blunders"), h("dd.blunders", blunders)),
      h("dl", h("dt", "Loss per decision"), h("dd.rate", amount(error_rate, error_rate_ci95))),
    );
  return panel("Players", Object.entries(review.players).map(player));
}

function dealPanel({ deal, result, skill, luck, ci95 }, decisions) {
  const row = (decision) =>
    h(
      "tr",
      {
        class: `${markOf(decision)} ${decision === review.decisions[at] ? "marked" : ""}`,
        onclick: () => select(decision),
      },
      h("td.how", decision.trick),
      h(
        `th.${decision.seat}`,
        { scope: "row" },
        h("button", { "data-key": `row ${review.decisions.indexOf(decision)}` }, rich(decision.played)),
      ),
      h(
        "td.loss",
        decision.loss > 0 && amount(decision.loss, decision.ci95),
        " ",
        h("b", MARKS[markOf(decision)]),
      ),
    );
  return panel(
    `Deal ${deal}${result === null ? ", unfinished" : `: ${signed(result, 0)}`}`,
    skill !== null && h("p.help", "Skill ", points(skill, ci95), ", luck ", points(luck, ci95)),
    figures("decisions", ["#", "Move", "Loss"], decisions.map(row)),
  );
}

function drawDecision(decision) {
  const { seat, trick, played, position } = decision;
  const draw = (advice) => [
    h(
      "div.verdict",
      { "data-mark": markOf(decision) },
      h("p.headline", `Trick ${trick}, `, h("span.name", nameOf(seat)), ": ", rich(played)),
      h("p", rich(advice.comment)),
    ),
    moveTable(advice, { marked: played }),
  ];
  open.href = link("/", position);
  detail.ask({ path: "schnapsen/analyze", fields: { ...position, move: played }, draw, basis: basisOf });
  looking.run(async (ask) => {
    const board = await ask("schnapsen/board", position);
    const names = { ...IN_PLAY, hand: nameOf(seat), known: nameOf(seat === "me" ? "opp" : "me") };
    const propsOf = (_, code) => ({ class: played.endsWith(code) && "hinted" });
    render(felt, table({ ...position, ...board.table }, { names, propsOf }));
  });
}

function select(decision) {
  if (!decision) return;
  at = review.decisions.indexOf(decision);
  const decisions = review.decisions.filter(({ deal }) => deal === decision.deal);
  const firstOf = (number) => review.decisions.find(({ deal }) => deal === number);
  const tab = ({ deal }) =>
    firstOf(deal) &&
    button(`Deal ${deal}`, () => select(firstOf(deal)), {
      class: "small",
      "aria-pressed": String(deal === decision.deal),
    });
  writeAddress({ ...readAddress(), at });
  render(
    chart,
    review.deals.length > 1 && h("div.line", review.deals.map(tab)),
    graph(decisions, decision, nameOf, select),
  );
  render(side, players(), dealPanel(review.deals[decision.deal - 1], decisions));
  drawDecision(decision);
}

const stepBy = (offset) => review && select(review.decisions[at + offset]);

function drawReview(answer) {
  review = answer;
  detail.expire();
  select(review.decisions[at] ?? review.decisions.find(({ blunder }) => blunder) ?? review.decisions[0]);
  return [h("p.summary", rich(review.summary)), chart];
}

function showForm(error) {
  review = null;
  overview.say();
  main.className = "single";
  render(main, form);
  clearErrors();
  if (error) showError({ message: error.message, field: "record" });
}

/** The record stays with the tab, so that Back from the board, or a reload, finds it again. */
async function begin(file, keepAddress = false) {
  if (file.size > status.limits.body_bytes) {
    return showForm(
      new ApiError(`the record is over the limit of ${status.limits.body_bytes.toLocaleString("en")} bytes`),
    );
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  remember("record", JSON.stringify([...bytes]), "sessionStorage");
  if (!keepAddress) writeAddress({});
  at = Number(readAddress().at ?? -1);
  const download = h(
    "a.button",
    { href: URL.createObjectURL(file), download: file.name ?? "schnapsen.txt" },
    "Download the record",
  );
  const moving = h(
    "div.tools",
    button("← Previous", () => stepBy(-1)),
    button("Next →", () => stepBy(1)),
    open,
  );
  for (const part of [felt, side]) render(part);
  detail.say();
  main.className = "three";
  render(
    main,
    h("div.centre", overview.element, felt, moving),
    h(
      "div.right",
      errorSlot("*"),
      detail.element,
      h("div.tools", download, h("a.button", { href: "/review" }, "Another record")),
    ),
    h("div.left", side),
  );
  overview.expire();
  const basis = (answer) => counted(answer.decisions.length, "move");
  const first = { method: "determinization", samples: 64 };
  overview.ask({
    path: "schnapsen/review",
    fields: status.defaults,
    file: new Blob([bytes]),
    first,
    draw: drawReview,
    basis,
  });
}

export function start(element, serverStatus) {
  [main, status] = [element, serverStatus];
  overview.onError = showForm;
  shortcuts({ ArrowLeft: () => stepBy(-1), ArrowRight: () => stepBy(1) });
  const { game, at: chosen } = readAddress();
  const kept = chosen && recall("record", "sessionStorage");
  if (game) call(`games/${encodeURIComponent(game)}/record`).then((file) => begin(file, true), showForm);
  else if (kept) begin(new Blob([Uint8Array.from(JSON.parse(kept))]), true);
  else showForm();
}

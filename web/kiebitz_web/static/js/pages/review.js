// The review of a kept `game`, or of a `record` that was typed or uploaded; with `edit`, that record's text.

import { link, only, readAddress, writeAddress } from "../address.js";
import { ApiError, Latest } from "../api.js";
import { button, h, panel, render } from "../dom.js";
import { Estimate } from "../estimate.js";
import { NAMES } from "../fipsen/sheet.js";
import { failure } from "../forms.js";
import { shortcuts } from "../keys.js";
import { tr, trc, trn } from "../language.js";
import { reveal } from "../pointer.js";
import { decisionDetail, decisionList, playersPanel } from "../review/decisions.js";
import { Editor } from "../review/editor.js";
import { GAMES } from "../review/games.js";
import { keepText, nameFor, textOf } from "../review/texts.js";
import { rich, signed } from "../text.js";
import { refuseIfLarge } from "../upload.js";

const GONE = {
  error: tr("this address names a record that is kept in another browser; drop or paste it here"),
};

const chart = h("div.stack");
const felt = h("div");
const side = h("div.stack");
const detail = h("div.body");
const tools = h("div.tools");
const open = h("a.button", tr("Open on the board"));
const moving = h(
  "div.tools",
  button(tr("← Previous"), () => stepBy(-1)),
  button(tr("Next →"), () => stepBy(1)),
  open,
);
const decisionPanel = h("section.panel.decision", h("h2", tr("Decision")), detail);
const overview = new Estimate("overview", trc("page", "Review"));
const uploading = new Latest((error) => showEditor(error));
const keeping = new Latest((error, again) => tools.append(failure(error, again)));
const editor = new Editor({ onEdit: (text) => keepText(draftName(), text), onReview: begin, onFile: upload });
let main, status, review, game, chosen;

const source = () => only(readAddress(), ["game", "record"]);
const draftName = () => `draft ${source().record ?? ""}`;
const nameOf = (player) => review.players[player]?.name ?? NAMES[player] ?? tr("Opponent");

function select(decision) {
  const { deal, player } = (chosen = decision);
  const decisions = review.decisions.filter((other) => other.deal === deal);
  const summary = review.deals.find((other) => other.deal === deal);
  const firstOf = (number) => review.decisions.find((other) => other.deal === number);
  const tab = ({ deal: number }) =>
    button(tr("Deal {deal}", { deal: number }), () => choose(firstOf(number)), {
      class: "small",
      "aria-pressed": String(number === deal),
      disabled: !firstOf(number),
    });
  const look = (other) => {
    choose(other);
    reveal(decisionPanel);
  };
  const title =
    summary.result === null
      ? tr("Deal {deal}, unfinished", { deal })
      : [tr("Deal {deal}", { deal }), `: ${summary.result && signed(summary.result, 0)}`];
  render(
    chart,
    review.deals.length > 1 && h("div.line", review.deals.map(tab)),
    game.chart(review, decisions, decision, choose),
  );
  render(
    side,
    playersPanel(review.players, nameOf),
    panel(title, game.figures(summary), decisionList(decisions, decision, game, look)),
  );
  render(felt, game.table(decision));
  render(detail, decisionDetail(decision, game, nameOf(player)));
  open.hidden = !game.link(decision);
  open.href = game.link(decision);
}

/** What the user chose goes in the address, and so outlasts a sharper review, a reload and Back. */
function choose(decision) {
  if (!decision) return;
  writeAddress({ ...source(), deal: decision.deal, step: decision.step });
  select(decision);
}

const stepBy = (offset) => review && choose(review.decisions[review.decisions.indexOf(chosen) + offset]);

function drawReview(answer) {
  review = answer;
  game = GAMES[review.game](status, nameOf);
  const { deal, step, at } = readAddress();
  const { decisions, costliest } = review;
  const asked =
    decisions.find((other) => `${other.deal} ${other.step}` === `${deal} ${step}`) ?? decisions[at];
  const first = asked ?? decisions[costliest] ?? decisions[0];
  decisionPanel.hidden = moving.hidden = !first;
  if (first) select(first);
  return [h("p.summary", rich(review.summary)), chart, review.notes.map((note) => h("p.note", rich(note)))];
}

function showEditor(error) {
  review = null;
  overview.say();
  main.className = "single";
  render(main, editor.element);
  editor.show(textOf(draftName()) ?? textOf(source().record) ?? "", error);
}

function showReview(question, ...buttons) {
  review = null;
  for (const part of [chart, felt, side, detail]) render(part);
  decisionPanel.hidden = moving.hidden = true;
  render(tools, buttons, h("a.button", { href: "/review" }, tr("Another record")));
  main.className = "three";
  render(
    main,
    h("div.centre", overview.element, felt, moving),
    h("div.right", decisionPanel, tools),
    h("div.left", side),
  );
  overview.say();
  overview.ask({
    ...question,
    draw: drawReview,
    basis: (answer) => trn("{n:,} move", "{n:,} moves", answer.decisions.length),
  });
}

function reviewText(text) {
  const file = new Blob([text]);
  const edit = () => {
    // A draft that has become a record of its own no longer stands for this one.
    if (textOf(nameFor(textOf(draftName()) ?? ""))) keepText(draftName(), text);
    go({ ...source(), edit: 1 });
  };
  const keep = () =>
    keeping.run(async (call) => {
      const { id } = await call("games/import", file);
      location.assign(link("/review", { game: id }));
    });
  showReview(
    { path: "review", fields: status.defaults, file, first: { samples: 64 } },
    button(tr("Edit the record"), edit),
    button(tr("Keep in Games"), keep),
    h("a.button", { href: URL.createObjectURL(file), download: "record.txt" }, tr("Download the record")),
  );
}

function route() {
  const { game: id, record, edit } = readAddress();
  if (id) {
    const path = `games/${encodeURIComponent(id)}`;
    const download = h("a.button", { href: `/api/${path}/record`, download: "" }, tr("Download the record"));
    return showReview({ path: `${path}/review`, fields: {} }, download);
  }
  const text = record && textOf(record);
  if (record && text === undefined) return showEditor(new ApiError(GONE));
  return record && !edit ? reviewText(text) : showEditor();
}

function go(fields) {
  writeAddress(fields, { step: true });
  route();
}

function begin(text) {
  go({ record: keepText(nameFor(text), text) });
}

function upload(file) {
  uploading.run(async (call) => {
    refuseIfLarge(file, status);
    begin((await call("text", file)).text.replace(/\r\n?/g, "\n"));
  });
}

export function start(element, serverStatus) {
  [main, status] = [element, serverStatus];
  overview.onError = (error, again) => {
    if (error.passing || source().game) return overview.say(failure(error, again));
    writeAddress({ ...source(), edit: 1 });
    showEditor(error);
  };
  shortcuts({ ArrowLeft: () => stepBy(-1), ArrowRight: () => stepBy(1) });
  addEventListener("popstate", route);
  route();
}

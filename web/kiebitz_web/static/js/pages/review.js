// The review of a kept `game`, or of a `record` that was typed or uploaded; with `edit`, its text.

import { link, only, readAddress, writeAddress } from "../address.js";
import { ApiError, Latest } from "../api.js";
import { button, h, panel, render } from "../dom.js";
import { Estimate } from "../estimate.js";
import { NAMES } from "../fipsen/sheet.js";
import { failure } from "../forms.js";
import { importOutcome } from "../importing.js";
import { shortcuts } from "../keys.js";
import { tr, trc } from "../language.js";
import { reveal } from "../pointer.js";
import { decisionDetail, decisionList, playersPanel } from "../review/decisions.js";
import { Editor } from "../review/editor.js";
import { GAMES } from "../review/games.js";
import { ReviewJob } from "../review/job.js";
import { forgetText, keepText, nameFor, textOf } from "../review/texts.js";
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
const kept = h("div");
const gamesOfFile = h("div.line.games-of-file");
const editing = new Latest((error) => showEditor(error));
const keeping = new Latest((error, again) => render(kept, failure(error, again)));
const editor = new Editor({ onEdit: (text) => keepText(draftName(), text), onFile: upload });
let main, status, job, review, game, chosen;

const source = () => only(readAddress(), ["game", "record", "number", "samples"]);
const keptPath = () => `games/${encodeURIComponent(source().game)}`;
const draftName = () => `draft ${source().game ?? source().record ?? ""}`;
const nameOf = (player) => review.players[player]?.name ?? NAMES[player] ?? tr("Opponent");

function select(decision) {
  const { deal, player } = (chosen = decision);
  const decisions = review.decisions.filter((other) => other.deal === deal);
  const summary = review.deals.find((other) => other.deal === deal);
  const firstOf = (number) => review.decisions.find((other) => other.deal === number);
  const numbers = Array.from({ length: job.now.deals }, (_, n) => n + 1);
  const isFinal = (number) => job.now.reviewed.includes(number);
  const tab = (number) =>
    button(tr("Deal {deal}", { deal: number }), () => choose(firstOf(number)), {
      class: isFinal(number) ? "small" : "small pending",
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
    numbers.length > 1 && h("div.line.deals", numbers.map(tab)),
    !isFinal(deal) && h("p.help.estimated", tr("This deal's figures are a first estimate.")),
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
    decisions.find((other) => `${other.deal} ${other.step}` === `${deal} ${step}`) ??
    decisions.find((other) => String(other.deal) === deal) ??
    decisions[at];
  const first = asked ?? decisions[costliest] ?? decisions[0];
  decisionPanel.hidden = moving.hidden = !first;
  if (first) select(first);
  return [h("p.summary", rich(review.summary)), chart, review.notes.map((note) => h("p.note", rich(note)))];
}

function showEditor(error, text = textOf(draftName()) ?? textOf(source().record) ?? "") {
  const { game: id } = source();
  const cancel = () => {
    forgetText(draftName());
    go(source());
  };
  const tools = id
    ? [button(tr("Replace the kept record"), replace, { class: "primary" }), button(tr("Cancel"), cancel)]
    : button(trc("button", "Review"), () => begin(editor.text), { class: "primary" });
  review = null;
  overview.say();
  main.className = "single";
  render(main, editor.element);
  editor.show({ title: id ? tr("Edit a kept record") : tr("Review a game"), text, tools, error });
}

function editKept() {
  editing.run(async (call) => {
    const saved = await (await call(`${keptPath()}/record`)).text();
    showEditor(null, textOf(draftName()) ?? saved);
  });
}

function replace() {
  const [text, draft] = [editor.text, draftName()];
  keepText(draft, text);
  editing.run(async (call) => {
    const file = new Blob([text]);
    refuseIfLarge(file, status);
    const added = await call(link(`${keptPath()}/record`, only(status.defaults, ["notation"])), file);
    forgetText(draft);
    go({ game: added.id });
    if (added.alike.length) showKept([added]);
  });
}

function showKept(games) {
  render(
    kept,
    h(
      "section.panel",
      games.map((added) => importOutcome(added, () => {})),
    ),
  );
  reveal(kept);
}

function showReview(start, ...buttons) {
  review = null;
  for (const part of [chart, felt, side, detail, kept, gamesOfFile]) render(part);
  decisionPanel.hidden = moving.hidden = true;
  render(tools, buttons, h("a.button", { href: "/review" }, tr("Another record")));
  main.className = "three";
  render(
    main,
    h("div.centre", gamesOfFile, overview.element, felt, moving),
    h("div.right", decisionPanel, tools, kept),
    h("div.left", side),
  );
  overview.say();
  overview.expire();
  job = new ReviewJob(overview, start, drawReview);
  job.follow();
}

function edit() {
  job.stop();
  go({ ...source(), edit: 1 });
}

/** A file may hold several games. */
function drawGames(count) {
  const tab = (_, n) =>
    button(tr("Game {number}", { number: n + 1 }), () => go({ ...source(), number: n + 1 }), {
      class: "small",
      "aria-pressed": String(n + 1 === Number(source().number ?? 1)),
    });
  render(gamesOfFile, count > 1 && Array.from({ length: count }, tab));
}

function reviewText(text) {
  const file = new Blob([text]);
  const editAgain = () => {
    // A draft that has become a record of its own no longer stands for this one.
    if (textOf(nameFor(textOf(draftName()) ?? ""))) forgetText(draftName());
    edit();
  };
  const keep = () =>
    keeping.run(async (call) => {
      const { games } = await call(link("games/import", only(status.defaults, ["notation"])), file);
      if (games.length > 1 || games[0].alike.length) showKept(games);
      else go({ game: games[0].id });
    });
  const fields = { ...status.defaults, ...only(source(), ["number", "samples"]) };
  showReview(
    async (call) => {
      const started = await call(link("reviews", fields), file);
      drawGames(started.games);
      return started;
    },
    button(tr("Edit the record"), editAgain),
    button(tr("Keep in Games"), keep),
    h("a.button", { href: URL.createObjectURL(file), download: "record.txt" }, tr("Download the record")),
  );
}

/** Only an imported game can be edited: one that was played here is as it was played. */
function reviewKept() {
  const path = keptPath();
  const editButton = button(tr("Edit the record"), edit, { hidden: true });
  showReview(
    (call) => call(`${path}/reviews`, {}),
    editButton,
    h("a.button", { href: `/api/${path}/record`, download: "" }, tr("Download the record")),
  );
  new Latest(({ code }) => (editButton.hidden = code !== "imported_game")).run((call) => call(path));
}

function route() {
  const { game: id, record, edit: isEditing } = readAddress();
  editing.cancel();
  if (id) return isEditing ? editKept() : reviewKept();
  const text = record && textOf(record);
  if (record && text === undefined) return showEditor(new ApiError(GONE));
  return record && !isEditing ? reviewText(text) : showEditor();
}

function go(fields) {
  writeAddress(fields, { step: true });
  route();
}

function begin(text) {
  go({ record: keepText(nameFor(text), text), ...only(source(), ["samples"]) });
}

/** In place of a kept record, a file only fills the box. */
function upload(file) {
  editing.run(async (call) => {
    refuseIfLarge(file, status);
    const text = (await call("text", file)).text.replace(/\r\n?/g, "\n");
    if (source().game) showEditor(null, textOf(keepText(draftName(), text)));
    else begin(text);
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

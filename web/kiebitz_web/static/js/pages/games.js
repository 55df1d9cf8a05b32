// The kept games: list, resume, review, export, import and delete.

import { filled, link, readAddress, writeAddress } from "../address.js";
import { Latest, call } from "../api.js";
import { button, h, render } from "../dom.js";
import { confirming, failure, fillForm, liveForm, toggles } from "../forms.js";
import { importOutcome } from "../importing.js";
import { keptRow, resumeLink, titleOf } from "../kept.js";
import { tr, trc, trn } from "../language.js";
import { dropZone, refuseIfLarge } from "../upload.js";

const PAGE = 25;
const GAMES = [
  ["", tr("Both")],
  ["schnapsen", "Schnapsen"],
  ["fipsen", "Fipsen"],
];
const STANDINGS = [
  ["", tr("All")],
  ["running", tr("In progress")],
  ["finished", tr("Finished")],
  ["imported", tr("Imported")],
];

const count = h("span.status", { role: "status" });
const list = h("div.body");
const imported = h("ul.imports", { role: "status" });
const exportAll = h("a.button.small", { href: "/api/games/export", download: "" }, tr("Export all"));
const request = new Latest((error, again) => render(list, failure(error, again)));
let status, filters, fields;

function change(patch) {
  fields = filled({ ...fields, offset: "", ...patch });
  writeAddress(fields, { step: true });
  refresh();
}

function row(entry) {
  const { id } = entry;
  const remove = () =>
    request.run(async (ask) => {
      await ask(`games/${id}`, null, { method: "DELETE" });
      refresh();
    });
  return keptRow(
    entry,
    entry.status === "running" && resumeLink(entry),
    h("a.button.small", { href: link("/review", { game: id }) }, trc("page", "Review")),
    entry.status === "imported" &&
      h("a.button.small", { href: link("/review", { game: id, edit: 1 }) }, tr("Edit")),
    h("a.button.small", { href: `/api/games/${id}/record`, download: "" }, tr("Export")),
    confirming(tr("Delete"), remove, {
      class: "small",
      question: tr("Delete {game}?", { game: titleOf(entry) }),
    }),
  );
}

function pager(offset, total) {
  const turn = (label, to) =>
    button(label, () => change({ offset: to || "" }), { class: "small", disabled: to < 0 || to >= total });
  const span = tr("{first:,} to {last:,} of {total:,}", {
    first: offset + 1,
    last: Math.min(total, offset + PAGE),
    total,
  });
  return h(
    "div.line.pager",
    turn(tr("← Newer"), offset - PAGE),
    h("span.help", span),
    turn(tr("Older →"), offset + PAGE),
  );
}

function refresh() {
  const offset = Number(fields.offset) || 0;
  fillForm(filters, fields);
  request.run(async (ask) => {
    const { games, total } = await ask(link("games", { ...fields, limit: PAGE }));
    if (total && !games.length) return change({ offset: Math.floor((total - 1) / PAGE) * PAGE || "" });
    const none =
      fields.game || fields.status
        ? tr("No game fits.")
        : tr("No games yet. Every game that you play is kept here.");
    exportAll.hidden = !total;
    render(count, trn("{n:,} game", "{n:,} games", total));
    render(
      list,
      total
        ? h("ul.list", games.map(row))
        : h("p.empty", none, " ", h("a", { href: "/play" }, tr("Play one"))),
      total > PAGE && pager(offset, total),
    );
  });
}

/** Each file stands alone: a faulty one keeps none of the others out. */
async function importFiles(files) {
  render(imported);
  for (const file of files) {
    let outcome;
    try {
      refuseIfLarge(file, status);
      const kept = await call(link("games/import", { name: file.name }), file);
      outcome = kept.games.map((game) => importOutcome(game, refresh));
    } catch (error) {
      outcome = failure(error);
    }
    imported.append(h("li", h("b.name", file.name), " ", outcome));
  }
  refresh();
}

export function start(main, serverStatus) {
  status = serverStatus;
  filters = liveForm(
    change,
    h(
      "div.filters",
      toggles("game", "radio", trc("card game", "Game"), GAMES),
      toggles("status", "radio", tr("Standing"), STANDINGS),
    ),
  );
  main.className = "single roomy";
  render(
    main,
    h(
      "section.panel.games",
      h("header", h("h2", tr("Your games")), h("span.line", count, exportAll)),
      filters,
      list,
    ),
    h(
      "section.panel",
      h("h2", tr("Import")),
      dropZone(tr("Drop records of either game here"), importFiles, { multiple: true }),
      imported,
    ),
  );
  const restore = () => {
    fields = readAddress(["game", "status", "offset"]);
    refresh();
  };
  addEventListener("popstate", restore);
  restore();
}

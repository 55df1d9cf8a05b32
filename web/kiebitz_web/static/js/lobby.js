// Choosing a game to play.

import { filled, link } from "./address.js";
import { Latest } from "./api.js";
import { card } from "./art.js";
import { h, render } from "./dom.js";
import { rulesMenus as fipsenRules } from "./fipsen/rules.js";
import { errorSlot, failure, field, fillForm, menu, showError, toggles } from "./forms.js";
import { keptRow, levelName, resumeLink } from "./kept.js";
import { tr, trn } from "./language.js";
import { singleClicks } from "./pointer.js";
import { rulesMenus as schnapsenRules } from "./schnapsen/rules.js";
import { capital } from "./text.js";

const LATEST_GAMES = 3;

const request = new Latest((error) => showError(error));

function offer(game, cards, text, ...controls) {
  const onsubmit = (event) => {
    event.preventDefault();
    const fields = filled(Object.fromEntries(new FormData(event.target)));
    request.run(async (call) =>
      location.assign(link("/play", { game: (await call("games", { game, ...fields })).id })),
    );
  };
  return h(
    `form.panel.offer.${game}`,
    { onsubmit },
    h(
      "div.felt.plain",
      { "aria-hidden": "true" },
      h(
        "div.cards",
        cards.split(" ").map((code) => card(code)),
      ),
    ),
    h("h2.headline", capital(game)),
    h("p.help", text),
    controls,
    h("div.tools", h("button.button.primary", tr("Play {game}", { game: capital(game) }))),
  );
}

async function unfinished(call) {
  const { games, total } = await call(link("games", { status: "running", limit: LATEST_GAMES }));
  const rows = games.map((entry) => keptRow(entry, resumeLink(entry)));
  const all =
    total > games.length && h("a", { href: "/games?status=running" }, tr("All {total:,}", { total }));
  return (
    total > 0 &&
    h("section.panel", h("header", h("h2", tr("Your games in progress")), all), h("ul.list", rows))
  );
}

export function lobby(main, status, error) {
  const levels = (game) => {
    const named = status[game].levels.map((level) => [level, levelName(level)]);
    return field(tr("Level"), toggles("level", "radio", tr("Level"), named));
  };
  const { usual, longest } = status.schnapsen.match;
  const lengths = Array.from({ length: longest }, (_, n) => [
    n + 1,
    trn("{n} game point", "{n} game points", n + 1),
  ]);
  const schnapsen = offer(
    "schnapsen",
    "AH TH KS QS JD",
    tr("A match against the computer, which sees only its own cards. You can review it afterwards."),
    levels("schnapsen"),
    field(tr("Match to"), menu("game_points", lengths)),
    schnapsenRules(status),
  );
  const fipsen = offer(
    "fipsen",
    "AS KS 9S AH 7D",
    tr("Deal after deal against three computer players, who see only their own cards."),
    levels("fipsen"),
    fipsenRules(),
  );
  fillForm(schnapsen, {
    level: status.schnapsen.levels[1],
    game_points: usual,
    rules: status.defaults.rules,
  });
  fillForm(fipsen, { level: status.fipsen.levels.at(-1) });
  const show = (running) => {
    main.className = "lobby";
    render(main, errorSlot("*"), h("div.across", running), schnapsen, fipsen);
    if (error) showError(error);
  };
  singleClicks(schnapsen.lastChild, fipsen.lastChild);
  new Latest((fault, again) => show(failure(fault, again))).run(async (call) => show(await unfinished(call)));
}

// What the kept games say that you get wrong: a rating with its trend, and the loss by kind of decision.

import { link, readAddress, writeAddress } from "../address.js";
import { Latest, pause } from "../api.js";
import { h, panel, render, s } from "../dom.js";
import { actionName } from "../fipsen/calls.js";
import { failure, fillForm, liveForm, toggles } from "../forms.js";
import { tr, trc, trn } from "../language.js";
import { amount, capital, fixed, lossIn, rich } from "../text.js";

const GAMES = [
  ["schnapsen", "Schnapsen"],
  ["fipsen", "Fipsen"],
];
const LEVELS = {
  novice: trc("rating", "novice"),
  beginner: trc("rating", "beginner"),
  club: trc("rating", "club"),
  expert: trc("rating", "expert"),
  master: trc("rating", "master"),
};
const WHILE_REVIEWING = 3000; // between two looks, in milliseconds
const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [420, 190, 38, 104, 10, 22];

const overview = h("div.body");
const ratingPlace = h("div");
const found = h("div.stack");
const request = new Latest((error, again) => render(overview, failure(error, again)));
let form;

/** The loss of each stretch of deals, with the levels as lines. Up is better. */
function trendGraph({ trend, levels }) {
  const worst = 1.15 * Math.max(0.05, ...trend.map((part) => part.loss_per_deal + part.ci95));
  const y = (loss) => TOP + (Math.max(0, Math.min(loss, worst)) / worst) * (HEIGHT - TOP - BOTTOM);
  const x = (n) => LEFT + ((n + 0.5) / trend.length) * (WIDTH - LEFT - RIGHT);
  const heights = [];
  const apart = ({ loss_per_deal: loss }) =>
    loss < worst && heights.every((other) => Math.abs(other - y(loss)) > 13) && heights.push(y(loss));
  const level = ({ level: name, loss_per_deal: loss }) => [
    s("line.level", { x1: LEFT, x2: WIDTH - RIGHT, y1: y(loss), y2: y(loss) }),
    s("text", { x: WIDTH - RIGHT + 5, y: y(loss) + 4 }, capital(LEVELS[name])),
  ];
  const tick = (loss) =>
    s("text", { x: LEFT - 6, y: y(loss) + 4, "text-anchor": "end" }, fixed(loss, worst < 1 ? 2 : 1));
  const point = ({ first, last, loss_per_deal: loss, ci95 }, n) =>
    s(
      "g.point.me",
      s("title", tr("Deals {first} to {last}", { first, last }), `: ${fixed(loss, 2)} ± ${fixed(ci95, 2)}`),
      s("line.doubt", { x1: x(n), x2: x(n), y1: y(loss - ci95), y2: y(loss + ci95) }),
      s("circle", { cx: x(n), cy: y(loss), r: 4 }),
    );
  return s(
    "svg.graph.trend",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": tr("The loss a deal over time") },
    [0, worst / 2, worst].map(tick),
    s("line.rule.zero", { x1: LEFT, x2: LEFT, y1: TOP, y2: HEIGHT - BOTTOM }),
    levels.filter(apart).map(level),
    s("polyline.me", { points: trend.map((part, n) => `${x(n)},${y(part.loss_per_deal)}`).join(" ") }),
    trend.map(point),
    s("text", { x: LEFT, y: HEIGHT - 4 }, tr("Deal {deal}", { deal: trend[0].first })),
    s(
      "text",
      { x: WIDTH - RIGHT, y: HEIGHT - 4, "text-anchor": "end" },
      tr("Deal {deal}", { deal: trend.at(-1).last }),
    ),
  );
}

function direction(game, { change, change_ci95 }) {
  if (change == null) return tr("A trend needs more deals.");
  if (Math.abs(change) <= change_ci95) return tr("No clear trend yet.");
  const loss = lossIn(game, Math.abs(change), change_ci95);
  return change < 0
    ? tr("You are improving: you lose {loss} less a deal than you did.", { loss })
    : tr("You are slipping: you lose {loss} more a deal than you did.", { loss });
}

function ratingPanel({ game, rating, deals }) {
  const [low, high] = [LEVELS[rating.level_low], LEVELS[rating.level_high]];
  const loss = amount(rating.loss_per_deal, rating.ci95);
  return h(
    "section.panel.rating",
    h("header", h("h2", tr("Rating")), h("span.status", trn("{n:,} deal", "{n:,} deals", deals))),
    h("p.level", capital(LEVELS[rating.level])),
    low !== high && h("p.help", tr("So far it could be anything from {low} to {high}.", { low, high })),
    h(
      "p.rate",
      game === "schnapsen"
        ? tr("You give away {loss} game points a deal.", { loss })
        : tr("You give away {loss} points a deal.", { loss }),
    ),
    rating.trend.length > 1 && trendGraph(rating),
    h("p.direction", direction(game, rating)),
    h(
      "p.help",
      tr("Each decision is judged on what you could see, so the luck of the cards does not count."),
    ),
  );
}

function leakPanel(game, leak, costliest) {
  const example = ({ source, deal, step, trick, phase, played, best, loss, explanation }) =>
    h(
      "li",
      h(
        "a",
        { href: link("/review", { game: source, deal, step }) },
        h(
          "span",
          tr("{played} instead of {best}", {
            played: actionName(played, phase),
            best: actionName(best, phase),
          }),
        ),
        h(
          "span.help",
          trick > 0
            ? tr("trick {trick}, loses {loss}", { trick, loss: lossIn(game, loss) })
            : tr("loses {loss}", { loss: lossIn(game, loss) }),
        ),
      ),
      explanation.slice(0, 1).map(({ text }) => h("p.help", rich(text))),
    );
  return h(
    "section.panel.leak",
    { "data-kind": leak.kind },
    h(
      "header",
      h("h2", capital(leak.title)),
      h("span.loss", tr("{loss} a deal", { loss: lossIn(game, leak.loss_per_deal, leak.ci95) })),
    ),
    h("span.meter", h("span", { style: { width: `${(100 * leak.loss_per_deal) / costliest}%` } })),
    h(
      "p",
      rich(leak.advice),
      " ",
      h("span.help", "(", trn("{n:,} decision", "{n:,} decisions", leak.decisions), ")"),
    ),
    h("ul.examples", leak.examples.map(example)),
  );
}

function draw(leaks) {
  const { headline, unreviewed, outdated } = leaks;
  const start = [
    h("a.button", { href: "/play" }, trc("page", "Play")),
    h("a.button", { href: "/games" }, tr("Import records")),
  ];
  const train = h("a.button.primary", { href: "/trainer?kind=mistake" }, tr("Train on your mistakes"));
  const costly = leaks.leaks.filter((leak) => leak.loss_per_deal > 0);
  render(
    overview,
    h("div.verdict", h("p.headline", headline)),
    unreviewed > 0 &&
      h("p.help.working", trn("{n:,} deal still to review…", "{n:,} deals still to review…", unreviewed)),
    outdated > 0 &&
      h(
        "p.help",
        trn(
          "{n:,} deal will be reviewed again, as the engine has changed.",
          "{n:,} deals will be reviewed again, as the engine has changed.",
          outdated,
        ),
      ),
    h("div.tools", costly.length ? train : start),
  );
  render(ratingPlace, leaks.rating && ratingPanel(leaks));
  render(
    found,
    costly.map((leak) => leakPanel(leaks.game, leak, costly[0].loss_per_deal)),
  );
  overview.closest("main").className = costly.length ? "two leaks" : "single";
}

function refresh() {
  request.run(async (call) => {
    const game = readAddress().game ?? (await call("games?limit=1")).games[0]?.game ?? GAMES[0][0];
    fillForm(form, { game });
    for (let before = null; ; await pause(WHILE_REVIEWING)) {
      const leaks = await call(link("leaks", { game }));
      const waiting = leaks.unreviewed + leaks.outdated;
      if (waiting !== before) draw(leaks);
      if (!(before = waiting)) return;
    }
  });
}

export function start(main) {
  const choose = (fields) => {
    writeAddress(fields, { step: true });
    refresh();
  };
  form = liveForm(choose, toggles("game", "radio", trc("card game", "Game"), GAMES));
  main.className = "single";
  render(main, h("div.centre", panel(tr("Your leaks"), form, overview), ratingPlace), h("div.right", found));
  addEventListener("popstate", refresh);
  refresh();
}

// A kept game in a list, on the Games page and in the lobby.

import { link } from "./address.js";
import { h } from "./dom.js";
import { tr, trc, trn } from "./language.js";
import { capital, lossIn, moment, signed } from "./text.js";

const STANDINGS = { running: tr("In progress"), finished: tr("Finished"), imported: tr("Imported") };
const LEVELS = {
  beginner: trc("level", "Beginner"),
  timid: trc("level", "Timid"),
  honest: trc("level", "Honest"),
  bold: trc("level", "Bold"),
  club: trc("level", "Club"),
  table: trc("level", "Club"),
  strong: trc("level", "Strong"),
  network: trc("level", "Strong"),
  expert: trc("level", "Expert"),
  master: trc("level", "Master"),
};
const RESULTS = { won: trc("game", "Won"), lost: trc("game", "Lost") };

export const resumeLink = ({ id }, label = tr("Resume")) =>
  h("a.button.small.primary", { href: link("/play", { game: id }) }, label);

export const levelName = (level) => LEVELS[level] ?? capital(level);

export function titleOf({ game, name, level }) {
  if (name) return `${capital(game)}: ${name}`;
  return level
    ? tr("{game} against {level}", { game: capital(game), level: levelName(level) })
    : capital(game);
}

/** `actions` are the row's buttons. */
export function keptRow(entry, ...actions) {
  const { id, game, status, result, score, deals, updated, loss } = entry;
  const standing = game === "schnapsen" ? score.join(" : ") : score[0] ? signed(score[0], 0) : "0";
  return h(
    "li.kept",
    { "data-id": id, "data-status": status },
    h(
      "div.what",
      h("b.name", titleOf(entry)),
      h("span.help", moment(updated), deals > 0 && [" · ", trn("{n:,} deal", "{n:,} deals", deals)]),
    ),
    h(
      "div.standing",
      h(
        "span",
        h("span.tag", { "data-tone": result ?? status }, RESULTS[result] ?? STANDINGS[status]),
        " ",
        standing,
      ),
      h("span.help", loss !== null && tr("{loss} lost a deal", { loss: lossIn(game, loss) })),
    ),
    h("div.line", actions),
  );
}

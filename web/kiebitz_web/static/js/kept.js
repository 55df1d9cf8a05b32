// A kept game in a list, on the Games page and in the lobby.

import { link } from "./address.js";
import { h } from "./dom.js";
import { capital, counted, fixed, moment, signed } from "./text.js";

const STANDINGS = { running: "In progress", finished: "Finished", imported: "Imported" };
const FIPSEN_LEVELS = { table: "Club", network: "Strong" };
const RESULTS = { won: "Won", lost: "Lost" };

export const resumeLink = ({ id }, label = "Resume") =>
  h("a.button.small.primary", { href: link("/play", { game: id }) }, label);

export const levelName = (level) => FIPSEN_LEVELS[level] ?? capital(level);

export function titleOf({ game, name, level }) {
  const against = level && `against ${levelName(level)}`;
  return name ? `${capital(game)}: ${name}` : [capital(game), against].filter(Boolean).join(" ");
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
      h("span.help", moment(updated), deals > 0 && ` · ${counted(deals, "deal")}`),
    ),
    h(
      "div.standing",
      h(
        "span",
        h("span.tag", { "data-tone": result ?? status }, RESULTS[result] ?? STANDINGS[status]),
        " ",
        standing,
      ),
      h("span.help", loss !== null && `${fixed(loss, 2)} lost a deal`),
    ),
    h("div.line", actions),
  );
}

// What a review shows of each game: its table, its words, and the figures of a deal.

import { link } from "../address.js";
import { h } from "../dom.js";
import { actionName } from "../fipsen/calls.js";
import { PLAYERS, scoreSheet } from "../fipsen/sheet.js";
import { boardLink, decisionTable } from "../fipsen/table.js";
import { tr, trc } from "../language.js";
import { IN_PLAY, lying, marking, table } from "../schnapsen/table.js";
import { amount, points, rich } from "../text.js";
import { graph } from "./graph.js";

const PHASES = {
  auction: tr("Auction"),
  skat: tr("Skat"),
  discard: trc("phase", "Discard"),
  trumps: trc("in Fipsen", "Trumps"),
  durch: "Durch",
};

function schnapsen(status, nameOf) {
  const pack = Object.keys(status.schnapsen.pack);
  return {
    action: (move) => rich(move),
    moment: ({ trick }) => tr("Trick {trick}", { trick }),
    link: ({ position }) => link("/", position),
    chart: (review, decisions, chosen, onSelect) => graph(decisions, chosen, nameOf, onSelect),
    table({ position, player, played }) {
      const names = { ...IN_PLAY, hand: nameOf(player), known: nameOf(player === "me" ? "opp" : "me") };
      const propsOf = (zone, code) => (zone === "unseen" ? {} : marking(played, code));
      return table({ ...position, ...lying(position, pack) }, { names, propsOf });
    },
    figures: ({ skill, luck, ci95, loss, opp_loss }) =>
      skill != null &&
      h(
        "dl.sums",
        [tr("The opponent's losses"), amount(opp_loss), tr("Your losses"), amount(loss)]
          .concat([tr("Skill"), points(skill, ci95), tr("Luck"), points(luck, ci95)])
          .map((part, n) => h(n % 2 ? "dd" : "dt", part)),
      ),
  };
}

function fipsen(status, nameOf) {
  return {
    action: (action, { phase }) => actionName(action, phase),
    byline: ({ player }) => player !== "me" && h("span.help", `${nameOf(player)}: `),
    moment: ({ phase, trick }) => PHASES[phase] ?? tr("Trick {trick}", { trick }),
    link: ({ position }) => boardLink(position),
    chart: (review, decisions, chosen) => scoreSheet(review.deals, nameOf, chosen.deal),
    table({ position, player, played }) {
      const from = PLAYERS.indexOf(player);
      return decisionTable(
        position,
        played,
        [0, 1, 2, 3].map((n) => nameOf(PLAYERS[(from + n) % 4])),
      );
    },
    figures: () => null,
  };
}

export const GAMES = { schnapsen, fipsen };

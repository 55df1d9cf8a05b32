// The menus for Fipsen's house rules.

import { field, menu } from "../forms.js";
import { tr } from "../language.js";

export function rulesMenus() {
  return [
    field(
      tr("First lead"),
      menu("first_lead", [
        ["forehand", tr("Forehand")],
        ["declarer", tr("The declarer")],
      ]),
    ),
    field(
      tr("Options in a bid"),
      menu("option_ranking", [
        ["equal", tr("All rank alike")],
        ["count", tr("More outrank fewer")],
      ]),
    ),
  ];
}

// The menus for Fipsen's house rules.

import { field, menu } from "../forms.js";

export function rulesMenus() {
  return [
    field(
      "First lead",
      menu("first_lead", [
        ["forehand", "Forehand"],
        ["declarer", "The declarer"],
      ]),
    ),
    field(
      "Options in a bid",
      menu("option_ranking", [
        ["equal", "All rank alike"],
        ["count", "More outrank fewer"],
      ]),
    ),
  ];
}

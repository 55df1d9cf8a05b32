// The menus for Fipsen's house rules.

import { field, menu } from "../forms.js";
import { FIELDS } from "../language.js";

export function rulesMenus() {
  return Object.entries(FIELDS.fipsen)
    .filter(([, { is_rule }]) => is_rule)
    .map(([name, { label, choices }]) => field(label, menu(name, choices)));
}

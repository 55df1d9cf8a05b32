// The menus for the Schnapsen rules: a preset, and the switches that change it.

import { disclosure } from "../dom.js";
import { field, menu } from "../forms.js";
import { counted } from "../text.js";

const PRESETS = {
  standard: "Standard",
  "closer-points": "Closer's points",
  sharp: "Sharp",
  vu: "VU Amsterdam",
};
const SWITCHES = {
  closing: "The stock may be closed",
  close_needs_trick: "Closing needs a trick",
  count_after_close: "The opponent's points count on after a close",
  late_close: "Closing with two cards left",
  late_exchange: "Exchange with two cards left",
  exchange_needs_trick: "An exchange needs a trick",
  marriage_needs_trick: "A marriage needs a trick",
  marriage_leads_king: "A marriage leads the king",
  marriage_waits: "A marriage waits for the next trick",
  shutout_doubles: "A match won to nil counts double",
};
const AS_PRESET = ["", "Unchanged"];

export const RULE_FIELDS = ["rules", "failed_close", ...Object.keys(SWITCHES)];

export function presetMenu(presets) {
  return field(
    "Rule set",
    menu(
      "rules",
      presets.map((name) => [name, PRESETS[name] ?? name]),
    ),
  );
}

/** A preset's name, and how many house rules change it. */
export function rulesName(fields) {
  const changed = RULE_FIELDS.filter((name) => name !== "rules" && name in fields).length;
  const name = PRESETS[fields.rules] ?? fields.rules;
  return changed ? `${name} + ${counted(changed, "house rule")}` : name;
}

export function showHouseRules(form, fields) {
  for (const option of form.elements.rules.options)
    option.textContent = rulesName({ ...fields, rules: option.value });
}

export function rulesMenus(status) {
  const costs = [
    AS_PRESET,
    ["standard", "The opponent had no trick"],
    ["closer-points", "The closer had under 33"],
  ];
  const yesOrNo = ([name, label]) => field(label, menu(name, [AS_PRESET, ["true", "Yes"], ["false", "No"]]));
  return [
    presetMenu(Object.keys(status.schnapsen.rules)),
    disclosure(
      "House rules",
      field("A failed close costs 3 if", menu("failed_close", costs)),
      Object.entries(SWITCHES).map(yesOrNo),
    ),
  ];
}

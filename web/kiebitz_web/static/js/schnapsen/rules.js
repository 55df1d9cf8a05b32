// The menus for the Schnapsen rules: a preset, and the switches that change it.

import { disclosure } from "../dom.js";
import { field, menu } from "../forms.js";
import { tr, trn } from "../language.js";

const PRESETS = {
  standard: tr("Standard"),
  "closer-points": tr("Closer's points"),
  sharp: tr("Sharp"),
  vu: "VU Amsterdam",
};
const SWITCHES = {
  closing: tr("The stock may be closed"),
  close_needs_trick: tr("Closing needs a trick"),
  count_after_close: tr("The opponent's points count on after a close"),
  late_close: tr("Closing with two cards left"),
  late_exchange: tr("Exchange with two cards left"),
  exchange_needs_trick: tr("An exchange needs a trick"),
  marriage_needs_trick: tr("A marriage needs a trick"),
  marriage_leads_king: tr("A marriage leads the king"),
  marriage_waits: tr("A marriage waits for the next trick"),
  shutout_doubles: tr("A match won to nil counts double"),
};
const AS_PRESET = ["", tr("Unchanged")];

export const RULE_FIELDS = ["rules", "failed_close", ...Object.keys(SWITCHES)];

export function presetMenu(presets) {
  return field(
    tr("Rule set"),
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
  return changed ? trn("{name} + {n} house rule", "{name} + {n} house rules", changed, { name }) : name;
}

export function showHouseRules(form, fields) {
  for (const option of form.elements.rules.options)
    option.textContent = rulesName({ ...fields, rules: option.value });
}

export function rulesMenus(status) {
  const costs = [
    AS_PRESET,
    ["standard", tr("The opponent had no trick")],
    ["closer-points", tr("The closer had under 33")],
  ];
  const yesOrNo = ([name, label]) =>
    field(label, menu(name, [AS_PRESET, ["true", tr("Yes")], ["false", tr("No")]]));
  return [
    presetMenu(Object.keys(status.schnapsen.rules)),
    disclosure(
      tr("House rules"),
      field(tr("A failed close costs 3 if"), menu("failed_close", costs)),
      Object.entries(SWITCHES).map(yesOrNo),
    ),
  ];
}

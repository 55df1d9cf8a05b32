// The menus for the Schnapsen rules: a preset, and the switches that change it.

import { disclosure } from "../dom.js";
import { field, menu } from "../forms.js";
import { FIELDS, tr, trn } from "../language.js";

const { label: RULE_SET, choices: NAMED_PRESETS } = FIELDS.schnapsen.rules;
const PRESETS = Object.fromEntries(NAMED_PRESETS);
const AS_PRESET = ["", tr("Unchanged")];
const YES_OR_NO = [
  ["true", tr("Yes")],
  ["false", tr("No")],
];

export const RULE_FIELDS = Object.keys(FIELDS.schnapsen).filter((name) => FIELDS.schnapsen[name].is_rule);

export function presetMenu(presets) {
  return field(
    RULE_SET,
    menu(
      "rules",
      presets.map((name) => [name, PRESETS[name]]),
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

function houseRuleMenu(name) {
  const { label, choices } = FIELDS.schnapsen[name];
  return field(label, menu(name, [AS_PRESET, ...(choices.length ? choices : YES_OR_NO)]));
}

export function rulesMenus(status) {
  const houseRules = RULE_FIELDS.filter((name) => name !== "rules");
  return [
    presetMenu(Object.keys(status.schnapsen.rules)),
    disclosure(tr("House rules"), houseRules.map(houseRuleMenu)),
  ];
}

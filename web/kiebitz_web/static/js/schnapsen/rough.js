// The answer for a position that is remembered only roughly.

import { button, h } from "../dom.js";
import { tr } from "../language.js";
import { rich, share } from "../text.js";
import { VERDICTS, details, moveTable, notes, verdict } from "./advice.js";

function shares(verdicts) {
  const row = ([name, entry]) =>
    h(
      "li",
      { "data-verdict": name },
      VERDICTS[name],
      h("span.bar", h("span", { style: { "flex-grow": entry.share } })),
      h("span", share(entry, "share")),
    );
  return h(
    "ul.shares",
    Object.entries(verdicts)
      .filter(([, entry]) => entry.share > 0)
      .map(row),
  );
}

/** `onOpen` gets the fields of a complete position that fits. */
export function drawRough(advice, onOpen) {
  const example = ([name, fields]) =>
    button(name in VERDICTS ? VERDICTS[name] : rich(name), () => onOpen(fields), {
      class: "small",
      "data-key": `example ${name}`,
    });
  return [
    verdict(advice),
    advice.close && advice.open && shares(advice.verdicts),
    moveTable(advice),
    h(
      "div.line.examples",
      h("span.help", tr("To play on, open a complete position that fits:")),
      Object.entries(advice.examples).map(example),
    ),
    notes(advice),
    details(advice),
  ];
}

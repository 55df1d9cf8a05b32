// Choosing a record to review: a file, dropped or picked, or typed text. The server decodes the bytes.

import { button, h, panel } from "./dom.js";
import { errorSlot } from "./forms.js";

const EXAMPLE = "/static/example.txt";

export function uploadForm(onFile) {
  const picker = h("input", { type: "file", hidden: true });
  const text = h("textarea", {
    name: "record",
    rows: 9,
    spellcheck: "false",
    placeholder: "schnapsen record 1",
  });
  const choose = (file) => {
    if (file) onFile(file);
    picker.value = "";
  };
  const hovering = (isOver) => (event) => {
    event.preventDefault();
    drop.classList.toggle("over", isOver);
    if (event.type === "drop") choose(event.dataTransfer.files[0]);
  };
  const drop = h(
    "div.drop",
    { ondragover: hovering(true), ondragleave: hovering(false), ondrop: hovering(false) },
    "Drop a Schnapsen record here",
    button("Choose a file", () => picker.click()),
    picker,
  );
  const example = async () => (text.value = await (await fetch(EXAMPLE)).text());
  picker.addEventListener("change", () => choose(picker.files[0]));
  return panel(
    "Review a game",
    h(
      "p.help",
      "Every move is judged on what its player could see. A match played here has a Review button of its own.",
    ),
    drop,
    h("label", h("span.label", "Or type or paste one"), text),
    errorSlot("record", "*"),
    h(
      "div.tools",
      button("Review", () => onFile(new Blob([text.value])), { class: "primary" }),
      button("Fill in an example", example),
    ),
  );
}

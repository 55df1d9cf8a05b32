// Files from the user, dropped or picked. The server decodes their bytes.

import { ApiError } from "./api.js";
import { button, h } from "./dom.js";
import { tr } from "./language.js";

/** Throws for a file that the server would refuse unread. */
export function refuseIfLarge(file, { limits }) {
  if (file.size <= limits.body_bytes) return;
  const error = tr("the record is over the limit of {limit:,} bytes", { limit: limits.body_bytes });
  throw new ApiError({ error, code: "limit_exceeded", field: "record" });
}

export function dropZone(text, onFiles, { multiple = false } = {}) {
  const picker = h("input", { type: "file", hidden: true, multiple });
  const choose = (files) => {
    if (files.length) onFiles([...files]);
    picker.value = "";
  };
  const hovering = (isOver) => (event) => {
    event.preventDefault();
    drop.classList.toggle("over", isOver);
    if (event.type === "drop") choose(event.dataTransfer.files);
  };
  const drop = h(
    "div.drop",
    { ondragover: hovering(true), ondragleave: hovering(false), ondrop: hovering(false) },
    text,
    button(multiple ? tr("Choose files") : tr("Choose a file"), () => picker.click()),
    picker,
  );
  picker.addEventListener("change", () => choose(picker.files));
  return drop;
}

// Form controls that are named after the library's fields, and errors beside them.

import { button, h } from "./dom.js";
import { tr } from "./language.js";
import { singleClicks } from "./pointer.js";
import { capital } from "./text.js";

/** Where errors about these fields appear; "*" takes those that have no other place. */
export function errorSlot(...names) {
  return h("p.error", { id: `error-${names[0]}`, role: "alert", "data-errors": names.join(" ") });
}

export function clearErrors() {
  for (const slot of document.querySelectorAll("[data-errors]")) {
    slot.replaceChildren();
    delete slot.dataset.error;
  }
  for (const control of document.querySelectorAll("[aria-invalid]")) control.removeAttribute("aria-invalid");
}

/** Returns whether the error found a place beside its field. */
export function showError({ message, reason, field, code }, { orElsewhere = true } = {}) {
  const name = CSS.escape(field ?? "");
  const own = field && document.querySelector(`[data-errors~="${name}"]`);
  const slot = own || (orElsewhere && document.querySelector('[data-errors~="*"]'));
  if (!slot) return false;
  slot.replaceChildren(capital(own ? reason : message));
  slot.dataset.error = code;
  slot.closest("details")?.setAttribute("open", "");
  for (const control of document.querySelectorAll(`[name="${name}"], [data-zone="${name}"]`)) {
    control.setAttribute("aria-invalid", "true");
    control.setAttribute("aria-describedby", slot.id);
  }
  return Boolean(own);
}

/** An error in place of an answer, with a way to ask `again` where that can help, or to save what is left. */
export function failure(error, again) {
  const rescue = h(
    "a.button.primary",
    { href: "/api/games/export", download: "" },
    tr("Export the games that can be read"),
  );
  return h(
    "div.failure",
    h("p.error", { role: "alert", "data-error": error.code }, capital(error.message)),
    error.code === "damaged" && rescue,
    error.passing &&
      again &&
      button(tr("Try again"), again, { class: error.code !== "damaged" && "primary" }),
  );
}

/** Names in the address that the page does not know. */
export const ignored = (names) =>
  names.length > 0 &&
  h(
    "p.note.ignored",
    tr("Not a field, and so left out of the address: {names}", { names: names.join(", ") }),
  );

export const input = (name, props) =>
  h("input", { name, autocomplete: "off", spellcheck: "false", ...props });

/** `options` are pairs of a value and its label. */
export function menu(name, options, props = {}) {
  return h(
    "select",
    { name, ...props },
    options.map(([value, label]) => h("option", { value }, label)),
  );
}

/** Radio buttons or checkboxes that look like one bar. Checkboxes make a field of several words. */
export function toggles(name, type, label, options) {
  const option = ([value, content]) => h("label", h("input", { type, name, value }), h("span", content));
  return h(
    "div.toggles",
    { role: type === "radio" ? "radiogroup" : "group", "aria-label": label },
    options.map(option),
  );
}

export function field(label, control) {
  const isGroup = control.matches(".toggles");
  const { name } = isGroup ? control.querySelector("input") : control;
  return h("div.field", h(isGroup ? "div" : "label", h("span.label", label), control), errorSlot(name));
}

/** A form that calls `onChange({name: value}, control)` for each edit, and is never submitted. */
export function liveForm(onChange, ...children) {
  const oninput = ({ target, currentTarget }) => {
    const { name, type, value } = target;
    const given = type === "checkbox" ? new FormData(currentTarget).getAll(name).join(" ") : value;
    onChange({ [name]: given }, target);
  };
  return h("form", { oninput, onsubmit: (event) => event.preventDefault() }, children);
}

/**
 * Show the fields in a form's controls. A menu without a value shows its first option, and one whose value
 * is spelled in another way gains an option for it.
 */
export function fillForm(form, fields) {
  for (const control of form.querySelectorAll("input, select")) {
    const value = String(fields[control.name] ?? "");
    if (control.type === "radio") control.checked = control.value === value;
    else if (control.type === "checkbox") control.checked = value.includes(control.value);
    else if (control.matches("select") && !value) control.selectedIndex = 0;
    else if (control.value !== value) control.value = value;
    if (control.selectedIndex < 0) control.append(h("option", { value, selected: true }, value));
  }
}

/** Open every folded part of a form that holds a value. */
export function unfold(form, fields) {
  for (const control of form.querySelectorAll("details [name]")) {
    if (control.name in fields) control.closest("details").open = true;
  }
}

export function copyLinkButton() {
  const copy = button(tr("Copy link"), async () => {
    try {
      await navigator.clipboard.writeText(location.href);
      copy.textContent = tr("Copied");
      setTimeout(() => (copy.textContent = tr("Copy link")), 1500);
    } catch {
      prompt(tr("Copy this link:"), location.href);
    }
  });
  return copy;
}

/** A button for what cannot be undone. It asks first. */
export function confirming(label, onConfirm, props = {}) {
  const dialog = h("dialog", { onclose: () => dialog.remove() });
  const confirm = () => {
    dialog.close();
    onConfirm();
  };
  const ask = () => {
    dialog.replaceChildren(
      h("p.headline", props.question ?? `${label}?`),
      h("p.help", tr("This cannot be undone.")),
      h(
        "div.tools",
        button(tr("Cancel"), () => dialog.close()),
        button(label, confirm, { class: "danger" }),
      ),
    );
    singleClicks(dialog);
    document.body.append(dialog);
    dialog.showModal();
  };
  return button(label, ask, { class: props.class });
}

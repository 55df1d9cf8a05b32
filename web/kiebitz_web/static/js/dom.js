// Building elements. Text always becomes a text node, so nothing that a user wrote is read as markup.

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function fill(element, classes, rest) {
  const hasProps = rest[0]?.constructor === Object;
  for (const [name, value] of Object.entries(hasProps ? rest[0] : {})) {
    if (value === false || value == null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") for (const pair of Object.entries(value)) element.style.setProperty(...pair);
    else element.setAttribute(name, value === true ? "" : value);
  }
  element.classList.add(...classes);
  element.append(...present(rest.slice(hasProps ? 1 : 0)));
  return element;
}

/** `h("p.note", {title: "…"}, "text", [more])`; the attributes are optional, and false children are left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElement(tag), classes, rest);
}

/** The same for SVG. */
export function s(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, rest);
}

/** Replace an element's children. Focus returns to the control with the same `data-key`, or stays inside. */
export function render(element, ...children) {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  element.replaceChildren(...present(children));
  if (!focused) return;
  const twin = element.querySelector(`[data-key="${CSS.escape(focused.dataset.key ?? "")}"]:not(:disabled)`);
  if (!twin) element.tabIndex = -1;
  (twin ?? element).focus({ preventScroll: true });
}

export function button(label, onclick, props = {}) {
  return h("button.button", { type: "button", onclick, "data-key": label, ...props }, label);
}

export function panel(title, ...children) {
  return h("section.panel", h("h2", title), children);
}

/** A table whose first column is text and whose others are figures. */
export function figures(name, headings, rows) {
  const head = h(
    "tr",
    headings.filter(Boolean).map((heading) => h("th", { scope: "col" }, heading)),
  );
  return h(`table.figures.${name}`, h("thead", head), h("tbody", rows));
}

export function disclosure(title, ...children) {
  return h("details", h("summary", title), children);
}

// A page's state lives in its address, under the command line's field names.

export const readAddress = () => Object.fromEntries(new URLSearchParams(location.search));

export const filled = (fields) =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== "" && value != null));

export function link(path, fields) {
  const query = String(new URLSearchParams(filled(fields))).replaceAll("%2C", ",");
  return query ? `${path}?${query}` : path;
}

/** A `step` is one that the browser's Back button takes back. */
export function writeAddress(fields, { step = false } = {}) {
  history[step ? "pushState" : "replaceState"](null, "", link(location.pathname, fields));
}

/** The items of a field such as `hand`, or with `/,/` of `line`. */
export const items = (text, gap = /[\s,]+/) =>
  (text ?? "")
    .split(gap)
    .map((item) => item.trim())
    .filter(Boolean);

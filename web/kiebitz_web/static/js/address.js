// A page's state lives in its address, under the command line's field names.

/** With `known`, other names are left out: sites that pass a link on add their own. */
export function readAddress(known) {
  const given = [...new URLSearchParams(location.search)];
  return Object.fromEntries(given.filter(([name]) => !known || known.includes(name)));
}

const TRACKING = /^(utm_|mc_|_)|clid$|^(igsh|igshid|si|ref|source)$/;

/** The names in the address that are neither `known` nor a site's tracking, and so may be typing errors. */
export const strangeNames = (known) =>
  Object.keys(readAddress()).filter((name) => !known.includes(name) && !TRACKING.test(name));

export const filled = (fields) =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== "" && value != null));

export const only = (fields, names) => filled(Object.fromEntries(names.map((name) => [name, fields[name]])));

export function link(path, fields) {
  const query = String(new URLSearchParams(filled(fields))).replaceAll("%2C", ",");
  return query ? `${path}?${query}` : path;
}

/** A `step` is one that the browser's Back button takes back. */
export function writeAddress(fields, { step = false, state = history.state } = {}) {
  history[step ? "pushState" : "replaceState"](state, "", link(location.pathname, fields));
}

/** The items of a field such as `hand`, or with `/,/` of `line`. */
export const items = (text, gap = /[\s,]+/) =>
  (text ?? "")
    .split(gap)
    .map((item) => item.trim())
    .filter(Boolean);

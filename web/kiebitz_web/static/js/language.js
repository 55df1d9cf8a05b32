// The page's language, and messages in it. The markers and the catalogue are those of kiebitz.language.
//
// A page has one language from its first line to its last, so a constant may hold a translated message.
// Messages are literal strings, and no marker stands inside another's brackets, where Babel would miss it.

import { recall } from "./storage.js";

const wishes = [recall("language"), ...navigator.languages].filter(Boolean).join(",");
const spoken = await (await fetch(`/api/messages?${new URLSearchParams({ lang: wishes })}`)).json();
const messages = new Map(Object.entries(spoken.messages));

export const LANGUAGE = spoken.language.replaceAll("_", "-");
/** The code and the name of every language. */
export const LANGUAGES = Object.entries(spoken.languages).map(([code, name]) => [
  code.replaceAll("_", "-"),
  name,
]);

/** By game and name, each field's `label`, its `choices` with theirs, and whether it `is_rule`. */
export const FIELDS = spoken.fields;

/** The codes of the notes that may change what to do. The others can be folded away. */
export const WEIGHTY_NOTES = spoken.weighty_notes;

const NUMBERS = new Intl.NumberFormat(LANGUAGE);
export const DECIMAL_SIGN = NUMBERS.formatToParts(0.5).find(({ type }) => type === "decimal").value;

/** Text; or, where a value is an element or a list of them, a list of children. `{n:,}` groups the digits. */
function filled(message, values) {
  const parts = message.split(/\{([\w:,]+)\}/).map((part, n) => {
    if (n % 2 === 0) return part;
    const [name, format] = part.split(":");
    return format ? NUMBERS.format(values[name]) : values[name];
  });
  return parts.some((part) => part instanceof Object) ? parts : parts.join("");
}

export const tr = (message, values) => filled(messages.get(message)?.[0] ?? message, values);

/** For English words that translate in two ways. The context says which is meant. */
export const trc = (context, message, values) =>
  filled(messages.get(`${context}\x04${message}`)?.[0] ?? message, values);

/** A message in the form that the whole number `n` asks for. */
export const trn = (one, many, n, values) => {
  const form = spoken.plural_forms[n] ?? spoken.plural_forms[100 + (n % 100)];
  return filled(messages.get(one)?.[form] ?? (n === 1 ? one : many), { n, ...values });
};

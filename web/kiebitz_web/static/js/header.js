// The bar above every page: the other pages, and the preferences that the browser remembers.

import { useDeck } from "./art.js";
import { h } from "./dom.js";
import { LANGUAGE, LANGUAGES, tr, trc } from "./language.js";
import { recall, remember } from "./storage.js";

const PAGES = {
  "/": "Schnapsen",
  "/fipsen": "Fipsen",
  "/play": trc("page", "Play"),
  "/games": trc("page", "Games"),
  "/review": trc("page", "Review"),
  "/leaks": trc("page", "Leaks"),
  "/trainer": trc("page", "Trainer"),
};
const DECKS = [
  ["french", tr("French suits")],
  ["german", tr("German suits")],
];
const THEMES = [
  ["auto", tr("Auto")],
  ["light", tr("Light")],
  ["dark", tr("Dark")],
];

function preference(name, label, options, chosen, apply) {
  const onchange = ({ target: { value } }) => {
    remember(name, value);
    apply(value);
  };
  const option = ([value, text]) => h("option", { value, selected: value === chosen }, text);
  return h("select", { id: name, "aria-label": label, onchange }, options.map(option));
}

export function drawHeader({ defaults }) {
  const root = document.documentElement;
  const usualDeck = ["doppeldeutsch", "hungarian"].includes(defaults.notation) ? "german" : "french";
  const tab = ([href, title]) =>
    h("a", { href, "aria-current": href === location.pathname && "page" }, title);
  root.lang = LANGUAGE;
  document.title = `${PAGES[location.pathname] ?? PAGES["/trainer"]} · Kiebitz`;
  document.querySelector("header.top").append(
    h("nav", { "aria-label": tr("Pages") }, Object.entries(PAGES).map(tab)),
    h(
      "div.preferences",
      preference("deck", tr("Deck"), DECKS, useDeck(recall("deck") ?? usualDeck), useDeck),
      preference("theme", tr("Theme"), THEMES, root.dataset.theme, (theme) => (root.dataset.theme = theme)),
      // A page's state is in its address, so nothing is lost.
      preference("language", tr("Language"), LANGUAGES, LANGUAGE, () => location.reload()),
    ),
  );
}

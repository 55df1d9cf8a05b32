// What all pages share: the header, the preferences and the warm-up notice. Then the page itself starts.

import { call, pause } from "./api.js";
import { loadArt, useDeck } from "./art.js";
import { holdFieldsStill } from "./pointer.js";
import { recall, remember } from "./storage.js";

const WARMING =
  "The solvers are warming up. The first start after installing compiles them, which can take a minute or two. " +
  "Answers appear as soon as they can.";
const notice = document.getElementById("notice");

function preference(name, fallback, apply) {
  const control = document.getElementById(name);
  control.value = recall(name) ?? fallback;
  apply(control.value);
  control.addEventListener("change", () => {
    remember(name, control.value);
    apply(control.value);
  });
}

function announce(text) {
  notice.textContent = text;
  notice.hidden = !text;
}

async function watchWarmUp(status) {
  while (!status.ready) {
    announce(WARMING);
    await pause(1000);
    status = await call("status");
  }
  announce("");
}

const tab = [...document.querySelectorAll("nav a")].find((anchor) => anchor.pathname === location.pathname);
const name = tab.pathname.slice(1) || "schnapsen";
tab.setAttribute("aria-current", "page");
document.title = `${tab.textContent} · Kiebitz`;

const [status, page] = await Promise.all([call("status"), import(`./pages/${name}.js`), loadArt()]);
preference("theme", "auto", (theme) => (document.documentElement.dataset.theme = theme));
preference(
  "deck",
  ["doppeldeutsch", "hungarian"].includes(status.defaults.notation) ? "german" : "french",
  useDeck,
);
const main = document.querySelector("main");
holdFieldsStill(main);
page.start(main, status);
watchWarmUp(status).catch((error) => announce(error.message));

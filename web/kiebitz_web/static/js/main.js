// What all pages share: the header and the warm-up notice. Then the page itself starts.

import { call, pause } from "./api.js";
import { loadArt } from "./art.js";
import { drawHeader } from "./header.js";
import { tr } from "./language.js";
import { holdFieldsStill } from "./pointer.js";

const WARMING = tr(
  "The solvers are warming up. The first start after installing compiles them, which takes a few minutes. You can begin: answers appear as soon as they can.",
);
const notice = document.getElementById("notice");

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

const name = location.pathname.slice(1) || "schnapsen";
const [status, page] = await Promise.all([call("status"), import(`./pages/${name}.js`), loadArt()]);
drawHeader(status);
const main = document.querySelector("main");
holdFieldsStill(main);
page.start(main, status);
watchWarmUp(status).catch((error) => announce(error.message));

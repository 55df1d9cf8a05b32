// Playing against the computer. The game lives on the server, which sends only what this seat can see.

import { readAddress, writeAddress } from "../address.js";
import { Latest } from "../api.js";
import { button, h, render } from "../dom.js";
import { Estimate } from "../estimate.js";
import { markAdvised } from "../fipsen/calls.js";
import { FipsenScreen } from "../fipsen/game.js";
import { clearErrors, errorSlot, showError } from "../forms.js";
import { shortcuts } from "../keys.js";
import { lobby } from "../lobby.js";
import { SchnapsenScreen } from "../schnapsen/game.js";
import { remember } from "../storage.js";

const SCREENS = { schnapsen: SchnapsenScreen, fipsen: FipsenScreen };
const PAUSE = matchMedia("(prefers-reduced-motion)").matches ? 250 : 800; // before each of the computer's moves

const felt = h("div");
const prompt = h("p.prompt", { role: "status" });
const controls = h("div.line");
const side = h("div.stack");
const hints = new Estimate("hint", "Hint");
const request = new Latest(recover);
let path, screen;
let busy = false;

function draw() {
  const hadFocus = [felt, controls].some((part) => part.contains(document.activeElement));
  render(felt, screen.table(hints.answer));
  felt.classList.toggle("waiting", !felt.querySelector("button:enabled"));
  render(prompt, screen.prompt());
  render(controls, screen.controls(), screen.mine && button("Hint", askForHint));
  markAdvised(controls, hints.answer?.action);
  render(side, screen.side(), h("div.tools", screen.links?.(), h("a.button", { href: "/play" }, "New game")));
  if (hadFocus && !document.activeElement.matches("button")) {
    (felt.querySelector("button:enabled") ?? controls.querySelector("button:enabled"))?.focus({
      preventScroll: true,
    });
  }
}

function show(state) {
  screen = new SCREENS[state.game](state, act, draw);
  hints.say();
  hints.element.hidden = true;
  draw();
}

/** Show the state, and let the computer move for as long as it is its turn. */
async function follow(call, state) {
  show(state);
  while (screen.waits) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE));
    show(await call(path, { action: "continue" }));
  }
  busy = false;
}

function act(action) {
  if (busy) return;
  busy = true;
  clearErrors();
  request.run(async (call) => follow(call, await call(path, { action })));
}

/** The game may have moved on in another tab, or the server may be gone. */
function recover(error) {
  showError(error);
  render(
    controls,
    button("Reload the game", () => location.reload(), { class: "primary" }),
  );
}

function askForHint() {
  if (!screen?.mine || busy) return;
  const drawHint = (answer) => {
    draw();
    return screen.hint.draw(answer);
  };
  hints.element.hidden = false;
  hints.ask({
    path: `${path}/hint`,
    fields: {},
    first: { samples: 60 },
    draw: drawHint,
    basis: screen.hint.basis,
  });
}

export function start(main, status) {
  const { game } = readAddress();
  if (!game) return lobby(main, status);
  path = `games/${encodeURIComponent(game)}`;
  const opening = new Latest((error) => {
    writeAddress({});
    lobby(main, status, error);
  });
  opening.run(async (call) => {
    const state = await call(path);
    remember(`game.${state.game}`, game, "sessionStorage");
    main.className = "wide";
    render(
      main,
      h("div.centre", felt),
      h("div.right", h("section.panel.turn", prompt, controls), errorSlot("*"), hints.element, side),
    );
    shortcuts({ h: askForHint });
    request.run((again) => follow(again, state));
  });
}

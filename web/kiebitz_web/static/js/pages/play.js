// Playing against the computer. The game is kept on the server, which sends only what this seat can see.
//
// Each request names the `state` on the screen, so that the server refuses what was chosen in another.

import { link, readAddress, writeAddress } from "../address.js";
import { Latest, pause } from "../api.js";
import { button, h, render } from "../dom.js";
import { Estimate } from "../estimate.js";
import { markAdvised } from "../fipsen/calls.js";
import { FipsenScreen } from "../fipsen/game.js";
import { confirming, failure } from "../forms.js";
import { shortcuts } from "../keys.js";
import { tr, trc } from "../language.js";
import { lobby } from "../lobby.js";
import { reveal, singleClicks } from "../pointer.js";
import { SchnapsenScreen } from "../schnapsen/game.js";
import { Tutor } from "../tutor.js";

const SCREENS = { schnapsen: SchnapsenScreen, fipsen: FipsenScreen };
const PAUSE = matchMedia("(prefers-reduced-motion)").matches ? 250 : 800; // before each of the computer's moves
const MOVED_ON = tr(
  "The game has moved on in another tab, so nothing was played. This is how it stands now.",
);

const felt = h("div");
const prompt = h("p.prompt", { role: "status" });
const controls = h("div.line");
const turn = h("section.panel.turn", prompt, controls);
const trouble = h("div");
const side = h("div.stack");
const tools = h("div.tools");
const hints = new Estimate("hint", tr("Hint"));
const tutor = new Tutor();
const request = new Latest(recover);
let path, screen;
let busy = false;

const chosenHere = (fields) => ({ ...fields, state: screen.state.state });

function drawTools() {
  const { id, status } = screen.state;
  const end = () => run((call) => call(`${path}/finish`, chosenHere()));
  render(
    tools,
    screen.started && h("a.button", { href: link("/review", { game: id }) }, trc("page", "Review")),
    screen.started &&
      h("a.button", { href: `/api/games/${id}/record`, download: "" }, tr("Download the record")),
    status === "running" && confirming(screen.ending, end),
    h("a.button", { href: "/play" }, tr("New game")),
  );
}

function focusOnTheTurn() {
  const first = felt.querySelector("button:enabled") ?? controls.querySelector("button:enabled");
  first?.focus({ preventScroll: true });
}

function draw() {
  const hadFocus = [felt, controls].some((part) => part.contains(document.activeElement));
  render(felt, screen.table(hints.answer));
  felt.classList.toggle("waiting", !felt.querySelector("button:enabled"));
  turn.dataset.state = screen.state.state;
  render(prompt, screen.prompt());
  render(controls, screen.controls(), screen.mine && button(tr("Hint"), askForHint));
  markAdvised(controls, hints.answer?.action);
  render(side, screen.side());
  if (hadFocus && !document.activeElement.matches("button")) focusOnTheTurn();
}

function show(state) {
  screen = new SCREENS[state.game](state, act, draw);
  hints.say();
  hints.element.hidden = true;
  tutor.dismiss();
  draw();
  drawTools();
}

/** Show the state, and let the computer move for as long as it is its turn, here or in another tab. */
async function follow(call, state) {
  const reloadIfStale = (error) => (error.code === "stale_state" ? call(path) : Promise.reject(error));
  show(state);
  while (screen.waits) {
    await pause(PAUSE);
    show(await call(path, chosenHere({ action: "continue" })).catch(reloadIfStale));
  }
}

/** `step` gives the next state, or nothing if the game stays as it is. */
function run(step, notice) {
  busy = true;
  render(trouble, notice && h("p.moved-on", { role: "alert" }, notice));
  request.run(async (call) => {
    const state = await step(call);
    if (state) await follow(call, state);
    busy = false;
  });
}

const reload = (notice) => run((call) => call(path), notice);

/** All of the action goes: the switches and the cards that were chosen for it too. */
function takeBack() {
  show(screen.state);
  focusOnTheTurn();
  reveal(felt);
}

function act(action, { checked = false } = {}) {
  if (busy) return;
  run(async (call) => {
    if (!checked && screen.mine && tutor.watching) {
      const objects = await tutor.objects(call(`${path}/check`, chosenHere({ action })), {
        game: screen.state.game,
        back: takeBack,
        anyway: () => act(action, { checked: true }),
      });
      if (objects) return reveal(tutor.element);
    }
    return call(path, chosenHere({ action }));
  });
}

/** An action that failed may or may not have arrived, so the way on is to ask how the game stands. */
function recover(error) {
  busy = false;
  tutor.dismiss();
  if (error.code === "stale_state") return reload(MOVED_ON);
  const again = button(tr("Reload the game"), () => reload(), { class: "primary" });
  render(trouble, h("div.failure", failure(error), again));
}

function askForHint() {
  if (!screen?.mine || busy) return;
  let isFirst = true;
  const drawHint = (answer) => {
    draw();
    if (isFirst)
      requestAnimationFrame(() => reveal(hints.element.querySelector(".verdict") ?? hints.element));
    isFirst = false;
    return screen.hint.draw(answer);
  };
  hints.element.hidden = false;
  hints.ask({
    path: `${path}/hint`,
    fields: chosenHere(),
    first: { samples: 60 },
    draw: drawHint,
    basis: screen.hint.basis,
  });
}

export function start(main, status) {
  const { game } = readAddress();
  if (!game) return lobby(main, status);
  path = `games/${encodeURIComponent(game)}`;
  hints.onError = (error, again) =>
    error.code === "stale_state" ? recover(error) : hints.fail(error, again);
  const opening = new Latest((error, again) => {
    main.className = "single";
    render(main);
    if (error.code === "imported_game") return location.replace(link("/review", { game }));
    if (error.passing) return render(main, failure(error, again));
    writeAddress({});
    lobby(main, status, error);
  });
  opening.run(async (call) => {
    const state = await call(path);
    main.className = "wide";
    render(
      main,
      h("div.centre", felt),
      h("div.right", turn, trouble, tutor.element, hints.element, side, tutor.toggle, tools),
    );
    singleClicks(felt, turn, tutor.element, hints.element);
    shortcuts({ h: askForHint });
    run(() => state);
  });
}

// Choosing a game to play.

import { filled, link } from "./address.js";
import { Latest } from "./api.js";
import { card } from "./art.js";
import { h, render } from "./dom.js";
import { rulesMenus as fipsenRules } from "./fipsen/rules.js";
import { errorSlot, field, fillForm, menu, showError, toggles } from "./forms.js";
import { rulesMenus as schnapsenRules } from "./schnapsen/rules.js";
import { recall } from "./storage.js";
import { capital, counted } from "./text.js";

const request = new Latest(showError);

function offer(game, cards, text, ...controls) {
  const onsubmit = (event) => {
    event.preventDefault();
    const fields = filled(Object.fromEntries(new FormData(event.target)));
    request.run(async (call) =>
      location.assign(link("/play", { game: (await call("games", { game, ...fields })).id })),
    );
  };
  const unfinished = recall(`game.${game}`, "sessionStorage");
  return h(
    `form.panel.offer.${game}`,
    { onsubmit },
    h(
      "div.felt.plain",
      { "aria-hidden": "true" },
      h(
        "div.cards",
        cards.split(" ").map((code) => card(code)),
      ),
    ),
    h("h2.headline", capital(game)),
    h("p.help", text),
    controls,
    h(
      "div.tools",
      h("button.button.primary", `Play ${capital(game)}`),
      unfinished && h("a.button", { href: link("/play", { game: unfinished }) }, "Back to your game"),
    ),
  );
}

export function lobby(main, status, error) {
  const levels = status.schnapsen.levels.map((level) => [level, capital(level)]);
  const lengths = [7, 5, 3, 1].map((points) => [points, counted(points, "game point")]);
  const schnapsen = offer(
    "schnapsen",
    "AH TH KS QS JD",
    "A match against the computer, which sees only its own cards. You can review it afterwards.",
    field("Level", toggles("level", "radio", "Level", levels)),
    field("Match to", menu("game_points", lengths)),
    schnapsenRules(status),
  );
  const fipsen = offer(
    "fipsen",
    "AS KS 9S AH 7D",
    "Deal after deal against three computer players, who see only their own cards.",
    fipsenRules(),
  );
  fillForm(schnapsen, { level: levels[1][0], rules: status.defaults.rules });
  main.className = "lobby";
  render(main, errorSlot("*"), schnapsen, fipsen);
  if (error) showError(error);
}

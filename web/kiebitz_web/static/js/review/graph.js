// A deal's value, decision by decision, as each player could see it. Up is good for the record's own seat.

import { h, s } from "../dom.js";
import { tr } from "../language.js";
import { spoken } from "../moves.js";
import { fixed, signed } from "../text.js";
import { markOf } from "./decisions.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [520, 170, 30, 8, 10, 22];
const y = (value) => TOP + ((3 - value) / 6) * (HEIGHT - TOP - BOTTOM);

export function graph(decisions, selected, nameOf, onSelect) {
  const step = (WIDTH - LEFT - RIGHT) / decisions.length;
  const x = (decision) => LEFT + (decisions.indexOf(decision) + 0.5) * step;
  const height = (decision, value) => y(decision.seat === "me" ? value : -value);
  const corners = (own) =>
    own.flatMap((d) => [d.value, d.played_value].map((value) => `${x(d)},${height(d, value)}`));
  const [mine, theirs] = ["me", "opp"].map((seat) => decisions.filter((decision) => decision.seat === seat));
  const rule = (value) => [
    s(`line.rule${value ? "" : ".zero"}`, { x1: LEFT, x2: WIDTH - RIGHT, y1: y(value), y2: y(value) }),
    s("text", { x: LEFT - 6, y: y(value) + 4, "text-anchor": "end" }, value ? signed(value, 0) : "0"),
  ];

  function point(decision, n) {
    const { seat, trick, played, value, value_ci95, played_value, loss } = decision;
    const interval = value_ci95 ? ` ± ${fixed(value_ci95, 2)}` : "";
    const label = tr("Trick {trick}, {name}: {move}. Value {value}, loss {loss}", {
      trick,
      name: nameOf(seat),
      move: spoken(played),
      value: signed(value) + interval,
      loss: fixed(loss, 2),
    });
    const onkeydown = (event) => event.key === "Enter" && onSelect(decision);
    const classes = [seat, markOf(decision), decision === selected && "selected"].filter(Boolean).join(".");
    return s(
      `g.point.${classes}`,
      {
        role: "button",
        tabindex: 0,
        "aria-label": label,
        "data-key": `point ${n}`,
        onclick: () => onSelect(decision),
        onkeydown,
      },
      s("title", label),
      s("rect", { x: x(decision) - step / 2, y: 0, width: step, height: HEIGHT, rx: 4 }),
      s("circle", { cx: x(decision), cy: height(decision, played_value), r: markOf(decision) ? 5.5 : 3 }),
      trick !== decisions[n - 1]?.trick &&
        s("text", { x: x(decision), y: HEIGHT - 5, "text-anchor": "middle" }, trick),
    );
  }

  const key = (name, text) => h("span", h(`i.${name}`), text);
  return [
    s(
      "svg.graph",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "group", "aria-label": tr("The value by trick") },
      [3, 2, 1, 0, -1, -2, -3].map(rule),
      mine.length > 0 &&
        s("polygon", {
          points: [`${x(mine[0])},${y(0)}`, ...corners(mine), `${x(mine.at(-1))},${y(0)}`].join(" "),
        }),
      s("polyline.opp", { points: corners(theirs).join(" ") }),
      s("polyline.me", { points: corners(mine).join(" ") }),
      decisions.map(point),
    ),
    h(
      "p.legend",
      key("me", tr("Your view")),
      theirs.length > 0 && key("opp", tr("The opponent's view")),
      key("slip", tr("Mistake")),
      key("blunder", tr("Blunder")),
      h("span", tr("your game points, by trick")),
    ),
  ];
}

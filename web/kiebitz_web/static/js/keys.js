// The keyboard: single-key shortcuts, and arrow keys among cards.

/** A menu keeps the focus after it is used. It keeps the arrows and the digits too, but not the letters. */
const typing = ({ target, key }) =>
  target.matches("textarea, input:not([type=checkbox], [type=radio])") ||
  (target.matches("select, [type=radio]") && !/^[a-z]$/.test(key));

export function shortcuts(actions) {
  document.addEventListener("keydown", (event) => {
    if (typing(event) || event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    if (!Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    if (!event.repeat || event.key.startsWith("Arrow")) actions[event.key]();
  });
}

/** The button of the next row, above (-1) or below (1), that is nearest to this one. */
function inNextRow(buttons, from, direction) {
  const here = from.getBoundingClientRect();
  const distance = (button) => {
    const there = button.getBoundingClientRect();
    const down = (there.top - here.top) * direction;
    return down > here.height / 2 ? 10 * down + Math.abs(there.left - here.left) : Infinity;
  };
  return buttons.filter((button) => distance(button) < Infinity).sort((a, b) => distance(a) - distance(b))[0];
}

/** A keydown handler for a group of buttons. */
export function arrows(event) {
  const buttons = [...event.currentTarget.querySelectorAll("button:not(:disabled)")];
  const at = buttons.indexOf(event.target);
  if (at < 0 || !event.key.startsWith("Arrow") || event.altKey) return;
  const step = ["ArrowLeft", "ArrowUp"].includes(event.key) ? -1 : 1;
  const sideways = ["ArrowLeft", "ArrowRight"].includes(event.key);
  (sideways ? buttons[at + step] : inNextRow(buttons, event.target, step))?.focus();
  event.preventDefault();
}

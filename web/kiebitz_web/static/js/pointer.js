// Keeping the page where the hand expects it: no second click on a changed table, no jump under a finger.

const DOUBLE_TAP = { milliseconds: 400, pixels: 24 };

const changing = new Set();
let pressed = null; // the kind of pointer that went down, until its click comes
let last = null;

/** The first half may have made its own control vanish, so the second is dropped wherever it lands. */
function dropSecondClick(event) {
  const { timeStamp, clientX, clientY, target } = event;
  const [pointer, first] = [pressed, last];
  pressed = null;
  if (!pointer) return; // a key made this click, or a label passed it on
  last = { timeStamp, clientX, clientY, changes: [...changing].some((element) => element.contains(target)) };
  // Browsers count clicks, but not all count taps, and some count those on two neighbouring cards.
  const isSecond =
    pointer === "touch"
      ? first &&
        timeStamp - first.timeStamp < DOUBLE_TAP.milliseconds &&
        Math.hypot(clientX - first.clientX, clientY - first.clientY) < DOUBLE_TAP.pixels
      : event.detail > 1;
  if (!isSecond || !(first?.changes || last.changes)) return;
  last.changes = true;
  event.preventDefault();
  event.stopPropagation();
}

addEventListener("pointerdown", (event) => (pressed = event.pointerType), true);
addEventListener("click", dropSecondClick, true);

/**
 * Inside these elements a click changes what lies under the pointer, so the second half of a double click or
 * tap is dropped, and so are the repeats of a key that is held down.
 */
export function singleClicks(...elements) {
  const onKey = (event) => event.repeat && ["Enter", " "].includes(event.key) && event.preventDefault();
  for (const element of elements) {
    changing.add(element);
    element.addEventListener("keydown", onKey, true);
  }
}

/** Scroll no further than it takes to show the element, which on a phone may lie far from the last tap. */
export function reveal(element) {
  const { top, bottom } = element.getBoundingClientRect();
  if (top >= 0 && bottom <= innerHeight) return;
  element.scrollIntoView({ block: bottom - top > innerHeight ? "start" : "nearest" });
}

/** The field being typed in stays where it is on the screen, whatever grows or shrinks above it. */
export function holdFieldsStill(main) {
  let held = null;
  const depth = (control) => Math.round(control.getBoundingClientRect().top + scrollY);
  const hold = (control) => (held = { control, depth: depth(control), scroll: scrollY });
  main.addEventListener("input", ({ target }) => hold(target), true);
  // A page that shrinks scrolls by itself. Only a scroll that leaves the layout as it was is the user's.
  addEventListener("scroll", () => held && depth(held.control) === held.depth && hold(held.control));
  new ResizeObserver(() => {
    if (!held || held.control !== document.activeElement) return;
    scrollTo(scrollX, held.scroll + depth(held.control) - held.depth);
    hold(held.control);
  }).observe(main);
}

// Keeping the page where the hand expects it: no second click on a changed table, no jump under a finger.

const DOUBLE_TAP = { milliseconds: 400, pixels: 24 };

/**
 * Inside these elements a click changes what lies under the pointer, so the second half of a double click or
 * tap is dropped, and so are the repeats of a key that is held down.
 */
export function singleClicks(...elements) {
  let touch = false;
  let last = null;
  const onClick = (event) => {
    const { timeStamp, clientX, clientY } = event;
    // Browsers count clicks, but not all count taps, and some count those on two neighbouring cards.
    const isSecond = touch
      ? last &&
        timeStamp - last.timeStamp < DOUBLE_TAP.milliseconds &&
        Math.hypot(clientX - last.clientX, clientY - last.clientY) < DOUBLE_TAP.pixels
      : event.detail > 1;
    last = { timeStamp, clientX, clientY };
    if (!isSecond) return;
    event.preventDefault();
    event.stopPropagation();
  };
  const onKey = (event) => event.repeat && ["Enter", " "].includes(event.key) && event.preventDefault();
  for (const element of elements) {
    element.addEventListener("pointerdown", (event) => (touch = event.pointerType === "touch"), true);
    element.addEventListener("click", onClick, true);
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

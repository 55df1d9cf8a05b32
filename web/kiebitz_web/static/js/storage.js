// What the browser remembers. Where storage is blocked or full, it is forgotten with the page.

export function recall(name, storage = "localStorage") {
  try {
    return window[storage].getItem(`kiebitz.${name}`);
  } catch {
    return null;
  }
}

export function remember(name, value, storage = "localStorage") {
  try {
    window[storage].setItem(`kiebitz.${name}`, value);
  } catch {
    // See above.
  }
}

// A classic script, so that the stored theme applies before the first paint.
try {
  document.documentElement.dataset.theme = localStorage.getItem("kiebitz.theme") ?? "auto";
} catch {
  // Storage is blocked: the system's theme applies.
}

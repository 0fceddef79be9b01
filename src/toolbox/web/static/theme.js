// Not a module: it must run before the first paint, or a dark page would flash light.

try {
  document.documentElement.dataset.theme = JSON.parse(localStorage["shisan.1.settings"]).theme ?? "system";
} catch {
  // With no settings, the system's theme applies.
}

// Binds each control that has a `data-setting` to that setting.

import { button, find } from "./dom.js";
import { rethink } from "./flow.js";
import { state, update } from "./state.js";
import { keepSettings, keptSettings } from "./storage.js";

/** The settings that change what the engine is asked. */
const ANALYSIS = ["winRate", "lines", "heat"];

export function offerSettings() {
  // Not an update: nothing is drawn or kept until the game has been found.
  Object.assign(state.settings, keptSettings());
  const showTheme = () => (document.documentElement.dataset.theme = state.settings.theme);
  showTheme();
  for (const control of document.querySelectorAll("[data-setting]")) {
    const name = /** @type {keyof Settings} */ (control.getAttribute("data-setting"));
    const property = control instanceof HTMLSelectElement ? "value" : "checked";
    Reflect.set(control, property, state.settings[name]);
    control.addEventListener("change", () => {
      const settings = { ...state.settings, [name]: Reflect.get(control, property) };
      update({ settings, heat: settings.heat ? state.heat : {} });
      keepSettings(settings);
      showTheme();
      if (ANALYSIS.includes(name)) rethink();
    });
  }
  button("settings").onclick = () => find("settings-dialog", HTMLDialogElement).showModal();
}

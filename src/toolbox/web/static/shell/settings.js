// Binds each control that has a `data-setting` to that setting, which all the tabs share.

import { button, find, html } from "../core/dom.js";
import { LANGUAGES } from "../core/language.js";
import { state, update, watch } from "../core/state.js";
import { rethink } from "../game/flow.js";
import { aids, isEngineThinking } from "../game/game.js";
import { storeNow } from "../storage/keeper.js";
import { keepSettings, keptSettings, SETTINGS } from "../storage/storage.js";

const controls = [...document.querySelectorAll("[data-setting]")].map((control) => ({
  control,
  name: /** @type {keyof Settings} */ (control.getAttribute("data-setting")),
  property: control instanceof HTMLSelectElement ? "value" : "checked",
}));

/** What the engine is asked depends on these settings. */
function question() {
  const { winRate, lines, heat } = aids(state);
  return isEngineThinking(state) ? state.settings.seconds : [winRate, lines, heat, state.settings.lineCount].join();
}

/** @param {Partial<Settings>} changed */
function adopt(changed, game = state.game) {
  const [asked, settings] = [question(), { ...state.settings, ...changed }];
  const analysis = settings.lineCount === state.settings.lineCount ? state.analysis : null;
  update({ settings, game, analysis, heat: settings.heat ? state.heat : {} });
  if (question() !== asked) rethink();
}

function draw() {
  const { winRate, lines, heat } = aids(state);
  const shown = { ...state.settings, winRate, lines, heat };
  for (const { control, name, property } of controls) Reflect.set(control, property, shown[name]);
  document.documentElement.dataset.theme = shown.theme;
}

export function offerSettings() {
  Object.assign(state.settings, keptSettings());
  for (const { control, name, property } of controls) {
    control.addEventListener("change", () => {
      const changed = { [name]: Reflect.get(control, property) };
      const asksForAid = state.game.unaided && control.closest("#learn-card");
      keepSettings(changed);
      adopt(changed, asksForAid ? { ...state.game, unaided: false } : state.game);
    });
  }
  const languages = find("language", HTMLSelectElement);
  languages.append(...Object.entries(LANGUAGES).map(([lang, name]) => html("option", { value: lang, lang }, name)));
  languages.addEventListener("change", () => storeNow().then(() => location.reload()));
  watch(() => [state.settings, state.game], draw);
  button("settings").onclick = () => find("settings-dialog", HTMLDialogElement).showModal();
}

export const followOtherTabs = () =>
  addEventListener("storage", ({ key }) => key === SETTINGS && adopt(keptSettings()));

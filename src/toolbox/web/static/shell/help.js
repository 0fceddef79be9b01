// What the game is, for whoever has come by a link.

import { button, find } from "../core/dom.js";
import { t } from "../core/language.js";
import { state } from "../core/state.js";

export function offerHelp() {
  document.title = t("page-title");
  button("help").onclick = () => {
    const { rule } = state.game;
    find("help-rule").textContent = t("help-rule", { rule: t(`rule-${rule}`), note: t(`rule-${rule}-note`) });
    find("help-dialog", HTMLDialogElement).showModal();
  };
}

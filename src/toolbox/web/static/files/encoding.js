// Which encoding a file's text was read in, where that is in doubt, and reading it again in another.

import { offerEncodings, showEncoding } from "../core/choices.js";
import { button, find } from "../core/dom.js";
import { t } from "../core/language.js";
import { describe } from "../core/problems.js";
import { state, update, watch } from "../core/state.js";
import { attempt } from "./files-note.js";
import { readAgain } from "./incoming.js";

/** One is beside the board, and one in the list of a file's games. */
const strips = ["encoding", "collection-encoding"].map((id) => ({
  strip: find(id),
  note: find(`${id}-note`),
  choice: find(`${id}-choice`, HTMLSelectElement),
}));

function draw() {
  const { doubt, collection, game, detour } = state;
  const isAtHand = doubt && !detour && (collection?.file === doubt.file || game.id === doubt.id);
  for (const { strip, note, choice } of strips) {
    strip.hidden = !isAtHand;
    if (!doubt) continue;
    note.textContent = doubt.warning ? `${doubt.name} · ${describe(doubt.warning)}` : t("read-as", doubt);
    showEncoding(choice, doubt.encoding);
  }
}

export function offerEncoding() {
  for (const { choice } of strips) {
    offerEncodings(choice);
    choice.onchange = () => attempt(t("not-read-again"), readAgain(choice.value)).then(draw);
  }
  button("encoding-keep").onclick = () => update({ doubt: null });
  watch(() => [state.doubt, state.collection, state.game.id, state.detour], draw);
}

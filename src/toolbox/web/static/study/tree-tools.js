// The buttons under the list of moves.

import { actionName } from "../core/choices.js";
import { button, enable, find } from "../core/dom.js";
import { t } from "../core/language.js";
import { state, watch } from "../core/state.js";
import { showFirst, showLast, showNext, showPrevious } from "../game/actions.js";
import { deleteFromHere, isInVariation, promote, undelete } from "../game/editing.js";

function draw() {
  const { line, shown, detour, deleted } = state;
  find("moves-card").hidden = detour !== null;
  for (const id of ["first", "previous", "delete"]) enable(id, shown > 0);
  for (const id of ["next", "last"]) enable(id, shown < line.length - 1);
  enable("promote", isInVariation());
  const step = deleted.at(-1)?.step;
  find("deleted").hidden = !step;
  const start = step?.move ? `${step.number}. ${step.move}` : step?.action && `“${actionName(step.action)}”`;
  find("deleted-note").textContent = start ? t("deleted-from", { start }) : t("deleted-note");
}

export function offerTreeTools() {
  const actions = { first: showFirst, previous: showPrevious, next: showNext, last: showLast, promote, undelete };
  for (const [id, action] of Object.entries({ ...actions, delete: deleteFromHere })) button(id).onclick = action;
  watch(() => [state.view], draw);
}

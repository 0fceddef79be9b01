// Writing on a position: its comment, and labels and marks on its points.

import { button, find, radios } from "../core/dom.js";
import { t } from "../core/language.js";
import { announce } from "../core/notices.js";
import { columnName } from "../core/points.js";
import { noteEdit, state, update, watch } from "../core/state.js";
import { whenSettled } from "../game/flow.js";
import { current, stepsShown } from "../game/game.js";

const comment = find("comment", HTMLTextAreaElement);
const form = find("marker", HTMLFormElement);
const labelText = find("label-text", HTMLInputElement);
const pen = radios(form, "pen");

/** The step that a comment is being typed on. The box stays with it while the engine moves on. @type {Step | null} */
let commented = null;

function unusedLetter() {
  const used = new Set(current(state).labels?.map(([, text]) => text));
  for (let index = 0; ; index += 1) {
    const letter = index < 26 ? columnName(index).toUpperCase() : String(index - 25);
    if (!used.has(letter)) return letter;
  }
}

/**
 * Puts `value` on `point` in place of what was there. With no value, the point is cleared.
 * @param {Pair[] | undefined} pairs
 * @param {string} point
 * @param {string | null} value
 */
function replaced(pairs = [], point, value) {
  const others = pairs.filter(([at]) => at !== point);
  if (value) others.push([point, value]);
  const name = pen.value === "label" ? value : form.querySelector(":checked")?.ariaLabel;
  announce(`${point}, ${value ? name : t("cleared")}`);
  return others.length > 0 ? others : undefined;
}

/**
 * A second click with the same pen takes the mark away.
 * @param {string} point
 */
export function mark(point) {
  const [kind, typed] = [pen.value, labelText.value.trim()];
  return whenSettled(() => {
    const step = current(state);
    const old = (kind === "label" ? step.labels : step.symbols)?.find(([at]) => at === point)?.[1];
    if (kind !== "label") step.symbols = replaced(step.symbols, point, old === kind ? null : kind);
    else if (typed) step.labels = replaced(step.labels, point, old === typed ? null : typed);
    else step.labels = replaced(step.labels, point, old === undefined ? unusedLetter() : null);
    noteEdit();
  });
}

function draw() {
  if (commented && (document.activeElement !== comment || !stepsShown(state).includes(commented))) commented = null;
  const step = commented ?? current(state);
  const text = step.comment ?? "";
  Object.assign(find("comment-subject"), {
    hidden: step === current(state),
    textContent: t("commenting-on", step),
  });
  if (comment.value !== text) comment.value = text;
  labelText.placeholder = unusedLetter();
  form.hidden = !state.marking;
  button("mark").ariaPressed = String(state.marking);
}

export function offerNotes() {
  comment.oninput = () => {
    commented ??= current(state);
    commented.comment = comment.value || undefined;
    noteEdit();
  };
  comment.onblur = draw;
  button("mark").onclick = () => update({ marking: !state.marking });
  labelText.oninput = () => (pen.value = "label");
  form.onsubmit = (event) => event.preventDefault();
  watch(() => [state.view, state.edits, state.marking], draw);
}

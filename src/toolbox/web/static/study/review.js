// The review of a line: asking for it, and its marks on the graph and in words.

import { stream } from "../core/api.js";
import { button, enable, find, html } from "../core/dom.js";
import { t } from "../core/language.js";
import { announce, tell } from "../core/notices.js";
import { reason } from "../core/problems.js";
import { noteEdit, state, watch } from "../core/state.js";
import { show } from "../game/actions.js";
import { addLine } from "../game/editing.js";
import { COLORS, current, isEngineThinking, mistakeAtHand, positionAt, rateAfter, turnAfter } from "../game/game.js";
import { PASS } from "../game/tree.js";
import { percent, previewOnPointing } from "./analysis.js";
import { xOf } from "./graph.js";

/**
 * The review in progress. It has a search of its own, so that the user can go on meanwhile.
 * @type {AbortController | null}
 */
let running = null;

/** The steps of the line that the board can show. */
function showableLine() {
  const foreign = state.line.findIndex((step) => step.foreign);
  return foreign < 0 ? state.line : state.line.slice(0, foreign);
}

/** A pass is not judged, nor an opening that a rule or a match imposed. */
function judgedSteps() {
  const { imposed = 0 } = state.game;
  const isImposed = (/** @type {Step} */ { action, own, number }) => action || (!own && number <= imposed);
  return showableLine().filter((step) => step.move && step.move !== PASS && !isImposed(step));
}

/**
 * Each move's result is noted as it comes, so that a review that stops keeps them.
 * @param {AbortSignal} signal
 */
async function review(signal) {
  const judged = judgedSteps();
  const question = { position: positionAt(state, showableLine().length - 1), from: judged[0].number };
  for await (const { reviewed, moves } of stream("review", question, signal)) {
    button("review").textContent = t("review-stop", { done: reviewed, count: judged.length });
    for (const { number, win_rate, mark: fault, better_line: line, better_win_rate: rate } of moves) {
      const step = judged.find((step) => step.number === number);
      if (step) step.review = { rate: win_rate, mark: fault && line && rate !== null ? { fault, line, rate } : null };
    }
    noteEdit();
  }
  announce(summary());
}

export async function startReview() {
  if (running || judgedSteps().length === 0) return;
  const { signal } = (running = new AbortController());
  button("review").textContent = t("stop");
  await review(signal).catch((error) => signal.aborted || tell(reason(error)));
  running = null;
  button("review").textContent = t("review-game");
  drawNote();
}

/**
 * @param {Step} step
 * @param {Mark} mark
 */
function explain({ number, move, review }, { fault }) {
  return t(`mistake-${fault}`, {
    color: turnAfter(state.game, number - 1),
    point: move,
    percent: percent(review?.rate ?? 0),
  });
}

function summary() {
  const marked = state.line.filter(({ review }) => review?.mark);
  const judged = judgedSteps();
  const missing = judged.filter(({ review }) => !review).length;
  const scope = t("review-missing", { missing, count: judged.length });
  if (marked.length === 0) return missing > 0 ? scope : t("review-clean");
  const [black, white] = COLORS.map(
    (color) => marked.filter(({ number }) => turnAfter(state.game, number - 1) === color).length,
  );
  return `${t("review-mistakes", { black, white })} ${missing > 0 ? scope : t("review-choose")}`;
}

function drawMarks() {
  const dots = state.line.flatMap((step, index) => {
    const mark = step.review?.mark;
    if (!mark) return [];
    const label = `${t("move-number", step)}: ${explain(step, mark)}`;
    const dot = html("button", { class: mark.fault, title: label, "aria-label": label });
    dot.style.left = `${xOf(index)}%`;
    dot.style.bottom = `${100 * (rateAfter(state.game, step) ?? 0)}%`;
    dot.onclick = () => show(() => step.parent);
    return dot;
  });
  find("graph-marks").replaceChildren(...dots);
}

function drawNote() {
  const mistake = mistakeAtHand(state);
  const note = find("review-note");
  note.hidden = !state.line.some(({ review }) => review);
  note.className = mistake?.mark.fault ?? "";
  note.textContent = mistake ? explain(mistake.step, mistake.mark) : summary();
  find("better").hidden = !mistake?.isAhead;
  button("show-better").hidden = !mistake || mistake.isAhead;
  if (mistake) {
    const { line, rate } = mistake.mark;
    const rest = html("span", { class: "muted" }, line.slice(1).join(" "));
    button("better-line").replaceChildren(html("b", {}, t("better", { point: line[0], percent: percent(rate) })), rest);
  }
  enable("review", running !== null || (judgedSteps().length > 0 && !isEngineThinking(state)));
}

export function offerReview() {
  button("review").onclick = () => (running ? running.abort() : startReview());
  button("show-better").onclick = () => show(() => current(state).parent);
  button("add-better").onclick = () => addLine(current(state), mistakeAtHand(state)?.mark.line ?? []);
  previewOnPointing(button("better-line"), "better");
  watch(
    () => [state.game.root],
    () => running?.abort(),
  );
  watch(() => [state.line, state.edits], drawMarks);
  watch(() => [state.view, state.edits], drawNote);
}

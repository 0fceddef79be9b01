// The review of a game: asking for it, and its marks on the graph and in words.

import { show } from "./actions.js";
import { stream } from "./api.js";
import { button, find, html } from "./dom.js";
import { blacksRate, COLORS, isEngineThinking, positionAfter, turnAfter } from "./game.js";
import { xOf } from "./graph.js";
import { announce, capitalised, reason, tell } from "./messages.js";
import { state, update, watch } from "./state.js";

/** @type {Record<Fault, {sign: string, deed: string}>} */
export const FAULTS = {
  "missed-win": { sign: "?!", deed: "missed a forced win" },
  "allowed-win": { sign: "??", deed: "allowed a forced win" },
  drop: { sign: "?", deed: "lost much of the win rate" },
};

/**
 * The review in progress. It has a search of its own, so that the user can look around meanwhile.
 * @type {AbortController | null}
 */
let running = null;

/** @param {AbortSignal} signal */
async function review(signal) {
  const position = positionAfter(state.game);
  for await (const { reviewed, moves } of stream("review", { position }, signal)) {
    if (moves) keep(moves);
    else button("review").textContent = `Stop (${reviewed} of ${position.moves.length})`;
  }
  announce(summary());
}

/** @param {{number: number, rate: number, mark: Mark | null}[]} moves */
function keep(moves) {
  const { game } = state;
  const rates = Object.fromEntries(
    moves.map(({ number, rate }) => [number, blacksRate(turnAfter(game, number - 1), rate)]),
  );
  const marks = Object.fromEntries(moves.flatMap(({ number, mark }) => (mark ? [[number, mark]] : [])));
  update({ game: { ...game, rates: { ...game.rates, ...rates }, marks, reviewed: game.moves.length } });
}

async function toggle() {
  if (running) return running.abort();
  const { signal } = (running = new AbortController());
  button("review").textContent = "Stop";
  await review(signal).catch((error) => signal.aborted || tell(reason(error)));
  running = null;
  button("review").textContent = "Review game";
}

/** @param {number} number */
function explain(number) {
  const { game } = state;
  const { fault, better } = game.marks[number];
  const player = capitalised(turnAfter(game, number - 1));
  return `${player}'s ${game.moves[number - 1]} ${FAULTS[fault].deed}. Better was ${better}.`;
}

const marked = () => Object.keys(state.game.marks).map(Number);

function summary() {
  if (marked().length === 0) return "The review found no mistake.";
  const [black, white] = COLORS.map(
    (color) => marked().filter((number) => turnAfter(state.game, number - 1) === color).length,
  );
  return `Mistakes: ${black} by black, ${white} by white. Choose a mark to see the better move.`;
}

function drawMarks() {
  const { marks, rates } = state.game;
  const dots = marked().map((number) => {
    const label = `Move ${number}: ${explain(number)}`;
    const dot = html("button", { class: marks[number].fault, title: label, "aria-label": label });
    dot.style.left = `${xOf(number)}%`;
    dot.style.bottom = `${100 * rates[number]}%`;
    dot.onclick = () => show(() => number);
    return dot;
  });
  find("graph-marks").replaceChildren(...dots);
}

function drawNote() {
  const { game, shown } = state;
  const note = find("review-note");
  note.hidden = game.reviewed === 0;
  note.className = game.marks[shown]?.fault ?? "";
  note.textContent = shown in game.marks ? explain(shown) : summary();
  button("review").disabled = game.moves.length === 0 || isEngineThinking(state);
}

export function offerReview() {
  button("review").onclick = toggle;
  watch(
    () => [state.game.moves],
    () => running?.abort(),
  );
  watch(() => [state.game.marks], drawMarks);
  watch(() => [state.game.marks, state.view], drawNote);
}

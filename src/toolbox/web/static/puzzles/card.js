// The card of the exercise on the board, and the buttons that lead to one.

import { at, board } from "../board/board.js";
import { button, enable, find, svg } from "../core/dom.js";
import { dotted, t } from "../core/language.js";
import { announce, tell } from "../core/notices.js";
import { reason } from "../core/problems.js";
import { state, watch } from "../core/state.js";
import { attempt } from "../files/files-note.js";
import { opponent, turnAfter } from "../game/game.js";
import { ratingAfter } from "./choosing.js";
import {
  drillFile,
  drillMistakes,
  leave,
  poseNext,
  poseShipped,
  puzzleAtHand,
  retry,
  showSolution,
  solvedIn,
  study,
} from "./drill.js";
import { all, noteAttempt, readAttempts } from "./progress.js";
import { mistakesIn, ownSet } from "./sets.js";
import { awaitsMove } from "./solving.js";

const rule = find("puzzle-rule", HTMLSelectElement);
const picker = find("puzzle-file", HTMLInputElement);
/** On the move that has solved the exercise, or that is refuted. */
const badge = svg("g", { "aria-hidden": true });
const [TICK, CROSS] = ["M-.1 0l.07 .08l.13-.16", "M-.08-.08l.16 .16m0-.16l-.16 .16"];

/** @param {PuzzleDetour} puzzle */
const solverOf = ({ exercise: { position } }) => turnAfter(position, position.moves.length);

/** @param {PuzzleDetour} puzzle */
function title(puzzle) {
  const [{ exercise, goal }, color] = [puzzle, solverOf(puzzle)];
  const aim = exercise.task?.kind ?? goal;
  return aim ? t(`aim-${aim}`, { color }) : t("side-to-move", { color });
}

/** @param {PuzzleDetour} puzzle */
function remark(puzzle) {
  const { phase, verdict, position, settled, exercise, source } = puzzle;
  if (!state.connected) return `${t("not-running")} · ${t("not-running-note")}`;
  if (phase === "shown") return t("puzzle-shown");
  if (phase === "asking" || (phase === "solving" && !awaitsMove(puzzle))) return t("puzzle-thinking");
  if (verdict) return t(`verdict-${verdict}`, { point: position.moves[settled], color: opponent(solverOf(puzzle)) });
  return source === "mistakes" ? t("puzzle-you-played", { point: exercise.wrong[0] }) : t("puzzle-your-move");
}

/** The player's rating, or how far they are in their set. @param {PuzzleDetour} puzzle */
function standing({ source, id }) {
  const [attempts, set] = [all(), ownSet()];
  if (source !== "shipped")
    return set ? t("puzzles-solved", { solved: solvedIn(set, attempts), count: set.exercises.length }) : "";
  const [now, before] = [attempts, attempts.filter((attempt) => attempt.id !== id)].map(ratingAfter);
  const gain = now === before ? "" : ` (${now > before ? "+" : "−"}${Math.abs(now - before)})`;
  return t("puzzle-rating", { rating: String(now) }) + gain;
}

/** @param {PuzzleDetour} puzzle */
function badgeOf({ phase, position, settled }) {
  if (phase !== "solved" && phase !== "refuted") return [];
  const shapes = [svg("circle", { r: 0.2 }), svg("path", { d: phase === "solved" ? TICK : CROSS })];
  return [at(position.moves[settled], `badge ${phase}`, svg("g", { transform: "translate(.36 -.36)" }, ...shapes))];
}

function draw() {
  const puzzle = puzzleAtHand();
  const card = find("puzzle-card");
  card.hidden = !puzzle;
  badge.replaceChildren(...(puzzle ? badgeOf(puzzle) : []));
  if (!puzzle) return;
  const { phase, exercise, source, position, isSolved } = puzzle;
  const isDone = phase === "solved" || phase === "shown";
  card.dataset.phase = phase;
  find("puzzle-disc").className = `disc ${solverOf(puzzle)}`;
  find("puzzle-title").textContent = title(puzzle);
  const grade = exercise.task && t("puzzle-grade", { grade: exercise.task.grade });
  find("puzzle-facts").textContent = dotted(t(`rule-${position.rule}`), grade);
  find("puzzle-remark").textContent = remark(puzzle);
  Object.assign(find("puzzle-comment"), { hidden: !exercise.comment, textContent: exercise.comment });
  find("puzzle-standing").textContent = standing(puzzle);
  Object.assign(rule, { hidden: source !== "shipped", value: position.rule });
  button("puzzle-retry").hidden = phase !== "refuted";
  button("puzzle-solution").hidden = isDone;
  button("puzzle-study").hidden = !isDone;
  button("puzzle-next").hidden = isSolved === null;
  button("puzzle-next").classList.toggle("primary", isDone);
  enable("puzzle-solution", phase !== "asking");
}

/** A tab that is reloaded knows nothing of the attempts yet, its own included. */
async function noteResult() {
  const puzzle = puzzleAtHand();
  if (!puzzle) return;
  const { id, exercise, isSolved: solved } = puzzle;
  if (all().length === 0) await readAttempts();
  const details = { id, key: exercise.key, rating: exercise.task?.rating ?? null };
  const kept = solved === null ? null : noteAttempt({ ...details, solved });
  draw();
  await kept?.catch(() => tell(t("puzzles-not-kept"), true));
}

/** @param {() => Promise<unknown>} work */
const leading = (work) => () =>
  work().then(
    () => board.focus({ preventScroll: true }),
    (error) => (tell(reason(error)), draw()),
  );

export function offerPuzzles() {
  board.append(badge);
  const usualRule = () => ((puzzleAtHand()?.position ?? state.game).rule === "renju" ? "renju" : "freestyle");
  button("puzzles").onclick = leading(() => poseShipped(usualRule()));
  rule.onchange = leading(() => poseShipped(rule.value));
  button("learn-mistakes").onclick = leading(drillMistakes);
  button("puzzle-next").onclick = leading(poseNext);
  button("puzzle-retry").onclick = retry;
  button("puzzle-solution").onclick = showSolution;
  button("puzzle-study").onclick = study;
  button("puzzle-close").onclick = leave;
  button("puzzle-open").onclick = () => picker.click();
  picker.onchange = () => {
    const file = picker.files?.[0];
    if (file) attempt(t("puzzles-not-opened"), drillFile(file)).then(() => (picker.value = ""));
  };
  watch(() => [state.detour, state.connected], draw);
  watch(() => [puzzleAtHand()?.id, puzzleAtHand()?.isSolved], noteResult);
  const spoken = () => `${find("puzzle-title").textContent}. ${find("puzzle-remark").textContent}`;
  watch(
    () => [puzzleAtHand() && spoken()],
    () => puzzleAtHand() && announce(spoken()),
  );
  watch(
    () => [state.line, state.edits, state.game],
    () => (button("learn-mistakes").hidden = mistakesIn(state).length === 0),
  );
}

// "Is this won?", and trying defences against the proof.

import { board } from "../board/board.js";
import { variantName } from "../core/choices.js";
import { button, enable, find } from "../core/dom.js";
import { t } from "../core/language.js";
import { announce } from "../core/notices.js";
import { state, watch } from "../core/state.js";
import { request } from "../game/actions.js";
import { addLine } from "../game/editing.js";
import { change } from "../game/flow.js";
import { current, isEngineThinking, opponent, positionOf, turnAfter } from "../game/game.js";

/** The number of moves on the board when the user had the first defence to choose. */
function firstChoice() {
  const [{ game, detour }, { number }] = [state, current(state)];
  return detour?.kind === "proof" && detour.attacker === turnAfter(game, number) ? number + 1 : number;
}

/** @param {boolean} all whether to take back every defence, or the last */
const takeBack = (all) =>
  change(() => {
    const { detour } = state;
    const tried = (detour?.position.moves.length ?? 0) - firstChoice();
    if (detour?.kind !== "proof" || tried <= 0) return null;
    const kept = all ? 0 : 2 * Math.floor((tried - 1) / 2);
    const moves = detour.position.moves.slice(0, firstChoice() + kept);
    return { detour: { ...detour, position: positionOf(detour.position, moves) } };
  });

const triedMoves = () => state.view.moves.slice(current(state).number);

/** Adds what is on the board to the game, and the rest of the proof's main line if it is on that. */
function keepLine() {
  if (state.detour?.kind !== "proof") return;
  const [tried, { mainLine }] = [triedMoves(), state.detour];
  addLine(current(state), tried.every((move, index) => move === mainLine[index]) ? mainLine : tried);
}

/** Only a refutation says anything against the win. */
function findingText() {
  const { finding } = state;
  if (!finding) return t("finding-threats");
  const values = { color: finding.winner };
  if (finding.conclusion === "refuted") return t("finding-refuted", values);
  return t(
    state.request === "solve" ? "finding-running" : finding.hasEnded ? "finding-ended" : "finding-stopped",
    values,
  );
}

function drawFinding() {
  const { finding, view } = state;
  const isSolving = state.request === "solve";
  button("solve").textContent = t(
    isSolving ? "solve-stop" : finding && !finding.hasEnded ? "solve-resume" : "is-this-won",
  );
  enable("solve", !view.outcome && !view.stage && !isEngineThinking(state));
  find("finding").hidden = !finding && !isSolving;
  // A screen reader says it again whenever it is set.
  if (find("finding-note").textContent !== findingText()) find("finding-note").textContent = findingText();
  const standings = Object.values(finding?.defences ?? {});
  find("finding-counts").hidden = standings.length === 0;
  for (const standing of /** @type {const} */ (["lost", "open", "holding"])) {
    find(`defences-${standing}`).textContent = t(`defences-${standing}`, {
      count: standings.filter((own) => own === standing).length,
    });
  }
}

function draw() {
  const { detour, view } = state;
  find("proof-card").hidden = detour?.kind !== "proof";
  if (detour?.kind !== "proof") return;
  const color = detour.attacker;
  find("proof-title").textContent = t(detour.claim ? "claim-title" : "proof-title", { color });
  const points = detour.claim?.exceptions.join(" ");
  find("proof-claim").hidden = !detour.claim;
  find("proof-claim").textContent = `${t("claim-note")} ${points ? t("claim-exceptions", { points }) : ""}`;
  find("proof-variant").textContent = variantName(detour.position);
  find("proof-note").textContent = view.outcome
    ? t("proof-won", { color })
    : t("proof-defend", { color: opponent(color) });
  find("proof-line").textContent = triedMoves()
    .map((point, index) => `${index + 1}.\u00a0${point}`)
    .join("  ");
  for (const id of ["proof-back", "proof-restart"]) enable(id, view.moves.length > firstChoice());
  enable("proof-add", triedMoves().length > 0);
}

export function offerProof() {
  button("solve").onclick = () => request(state.request === "solve" ? null : "solve");
  button("proof-back").onclick = () => takeBack(false);
  button("proof-restart").onclick = () => takeBack(true);
  button("proof-add").onclick = keepLine;
  button("proof-close").onclick = () => change(() => ({ detour: null })).then(() => button("solve").focus());
  watch(() => [state.view, state.request, state.finding], drawFinding);
  watch(() => [state.view], draw);
  watch(
    () => [state.detour?.kind === "proof" && (state.view.outcome ? "won" : "open")],
    () => {
      if (state.detour?.kind !== "proof") return;
      announce(`${find("proof-title").textContent}. ${find("proof-note").textContent}`);
      board.focus({ preventScroll: true });
    },
  );
}

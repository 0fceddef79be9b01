// "Is this won?", and trying defences against the proof.

import { request } from "./actions.js";
import { board } from "./board.js";
import { button, find } from "./dom.js";
import { change } from "./flow.js";
import { isEngineThinking, opponent, positionAfter, turnAfter } from "./game.js";
import { announce, capitalised } from "./messages.js";
import { state, watch } from "./state.js";

/** The number of moves on the board when the user had the first defence to choose. */
function firstChoice() {
  const { game, shown, detour } = state;
  return detour?.kind === "proof" && detour.attacker === turnAfter(game, shown) ? shown + 1 : shown;
}

/** @param {boolean} all whether to take back every defence, or the last */
export const takeBack = (all) =>
  change(() => {
    const { detour } = state;
    const tried = (detour?.position.moves.length ?? 0) - firstChoice();
    if (detour?.kind !== "proof" || tried <= 0) return null;
    const kept = all ? 0 : 2 * Math.floor((tried - 1) / 2);
    return { detour: { ...detour, position: positionAfter(detour.position, firstChoice() + kept) } };
  });

function draw() {
  const { detour, view, shown } = state;
  const isSolving = state.request === "solve";
  button("solve").textContent = isSolving ? "Stop solving" : "Is this won?";
  button("solve").disabled = view.outcome !== null || isEngineThinking(state);
  find("proof-card").hidden = detour?.kind !== "proof";
  if (detour?.kind !== "proof") return;
  const attacker = capitalised(detour.attacker);
  find("proof-title").textContent = `${attacker} wins by force`;
  find("proof-note").textContent = view.outcome
    ? `${attacker} has won. Take back, and try another defence.`
    : `Play any defence for ${opponent(detour.attacker)}, and the proof answers it.`;
  find("proof-line").textContent = view.moves
    .slice(shown)
    .map((point, index) => `${index + 1}.\u00a0${point}`)
    .join("  ");
  button("proof-back").disabled = button("proof-restart").disabled = view.moves.length <= firstChoice();
}

export function offerProof() {
  button("solve").onclick = () => request(state.request === "solve" ? null : "solve");
  button("proof-back").onclick = () => takeBack(false);
  button("proof-restart").onclick = () => takeBack(true);
  button("proof-close").onclick = () => change(() => ({ detour: null })).then(() => button("solve").focus());
  watch(() => [state.view, state.request], draw);
  watch(
    () => [state.detour?.kind === "proof" && (state.view.outcome ? "won" : "open")],
    () => {
      if (state.detour?.kind !== "proof") return;
      announce(`${find("proof-title").textContent}. ${find("proof-note").textContent}`);
      board.focus({ preventScroll: true });
    },
  );
}

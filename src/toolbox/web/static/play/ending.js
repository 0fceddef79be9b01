// What a game against the engine offers when it is over.

import { LEVELS } from "../core/choices.js";
import { button, find } from "../core/dom.js";
import { state, watch } from "../core/state.js";
import { playAgain } from "../game/actions.js";
import { yourColor } from "../game/game.js";
import { startReview } from "../study/review.js";

function draw() {
  const { game, view, detour, paused } = state;
  const you = yourColor(state);
  const hasEnded = Boolean(view.outcome && you && !detour);
  const level = Math.max(game.players.black, game.players.white);
  find("ending").hidden = !hasEnded;
  button("next-level").hidden = !you || view.outcome?.winner !== you || level === LEVELS.length;
  // On a phone the card may have been scrolled away under the board.
  if (hasEnded && !paused) find("game-card").scrollIntoView({ block: "nearest" });
}

export function offerEnding() {
  button("next-level").onclick = () => playAgain(1);
  button("review-ending").onclick = () => {
    startReview();
    find("learn-card").scrollIntoView({ block: "nearest" });
  };
  watch(() => [state.view], draw);
}

// The list of moves, and the comment on the one shown.

import { show } from "./actions.js";
import { variantName } from "./choices.js";
import { find, html } from "./dom.js";
import { FAULTS } from "./review.js";
import { state, watch } from "./state.js";

const list = find("moves");

function drawList() {
  const items = state.game.moves.map((point, index) => {
    // The arrow keys step through the game, so the list need not be hundreds of tab stops.
    const move = html("button", { class: "quiet", tabindex: -1 }, html("small", {}, String(index + 1)), point);
    const fault = state.game.marks[index + 1]?.fault;
    if (fault) move.append(html("b", { class: fault, title: FAULTS[fault].deed }, FAULTS[fault].sign));
    move.onclick = () => show(() => index + 1);
    return html("li", {}, move);
  });
  list.replaceChildren(...items);
}

function markShown() {
  const { game, shown, detour } = state;
  find("moves-card").hidden = detour !== null;
  find("variant").textContent = variantName(game);
  find("comment").textContent = game.comments[shown] ?? "";
  find("comment").hidden = !game.comments[shown];
  list.querySelectorAll("button").forEach((move, index) => (move.ariaCurrent = String(index + 1 === shown)));
  scrollToShown();
}

/** Scrolls the list alone: `scrollIntoView` would pull a phone's page away from the board. */
function scrollToShown() {
  const move = list.querySelectorAll("button")[state.shown - 1];
  list.scrollTop = move ? move.offsetTop - (list.clientHeight - move.offsetHeight) / 2 : 0;
}

export function showMoves() {
  watch(() => [state.game.moves, state.game.marks], drawList);
  watch(() => [state.view, state.game.marks], markShown);
  new ResizeObserver(scrollToShown).observe(list);
}

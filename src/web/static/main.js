// Puts the page together.

import { play, show } from "./actions.js";
import { showAnalysis } from "./analysis.js";
import { ask } from "./api.js";
import { showBoard } from "./board.js";
import { followCursor } from "./cursor.js";
import { button, find } from "./dom.js";
import { offerFiles } from "./files.js";
import { close, rethink } from "./flow.js";
import { showGameCard } from "./game-card.js";
import { isEngineThinking } from "./game.js";
import { showGraph } from "./graph.js";
import { keepGames } from "./keeper.js";
import { reason, tell } from "./messages.js";
import { showMoves } from "./moves.js";
import { offerNewGame } from "./new-game.js";
import { offerProof, takeBack } from "./proof.js";
import { offerReview } from "./review.js";
import { offerSetUp, paint } from "./set-up.js";
import { offerSettings } from "./settings.js";
import { state } from "./state.js";

/** @type {Record<string, (() => void) | undefined>} */
const KEYS = {
  u: () => (state.detour ? takeBack(false) : button("undo").click()),
  r: () => button("redo").click(),
  h: () => button("hint").click(),
  s: () => button("swap").click(),
  n: () => button("new-game").click(),
  arrowleft: () => show(() => state.shown - 1),
  arrowright: () => show(() => state.shown + 1),
  home: () => show(() => 0),
  end: () => show(() => state.game.moves.length),
};

/** @param {KeyboardEvent} event */
function useShortcut(event) {
  const action = KEYS[event.key.toLowerCase()];
  const taken = event.target instanceof Element && event.target.closest("dialog, select, [type=radio]");
  if (!action || taken || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
}

async function quit() {
  close();
  // A server that does not answer has stopped already.
  await ask("quit", {}).catch(() => {});
  for (const part of document.querySelectorAll("header, main")) part.setAttribute("hidden", "");
  find("farewell").hidden = false;
  document.onkeydown = document.onpaste = document.ondrop = null;
}

offerSettings();
showBoard();
followCursor((point) => (state.detour?.kind === "set-up" ? paint(point) : play(point)));
showGameCard();
showAnalysis();
showGraph();
showMoves();
offerNewGame();
offerSetUp();
offerFiles();
offerReview();
offerProof();
button("quit").onclick = quit;
document.onkeydown = useShortcut;
// A hidden tab goes on with its game, but not with its analysis.
document.onvisibilitychange = () => isEngineThinking(state) || rethink();
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
}
keepGames().catch((error) => tell(reason(error)));

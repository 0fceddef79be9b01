// Puts the page together.

import { play } from "./actions.js";
import { showAnalysis } from "./analysis.js";
import { showBoard } from "./board.js";
import { findBook } from "./book.js";
import { offerCollection } from "./collection.js";
import { followCursor } from "./cursor.js";
import { offerEncoding } from "./encoding.js";
import { offerExplorer } from "./explorer.js";
import { offerFiles } from "./files.js";
import { rethink } from "./flow.js";
import { showGameCard } from "./game-card.js";
import { offerGameList } from "./game-list.js";
import { isEngineThinking } from "./game.js";
import { showGraph } from "./graph.js";
import { guardInput } from "./guards.js";
import { keepGames } from "./keeper.js";
import { useShortcut } from "./keys.js";
import { reason, tell } from "./messages.js";
import { showMoves } from "./moves.js";
import { offerNegotiation } from "./negotiation.js";
import { offerNewGame } from "./new-game.js";
import { mark, offerNotes } from "./notes.js";
import { offerProof } from "./proof.js";
import { offerQuit } from "./quit.js";
import { restore } from "./restoring.js";
import { offerReview } from "./review.js";
import { offerSetUp, paint } from "./set-up.js";
import { followOtherTabs, offerSettings } from "./settings.js";
import { state } from "./state.js";
import { hasServer } from "./transport.js";
import { offerTreeTools } from "./tree-tools.js";
import { offerVariant } from "./variant.js";

/** @param {string} point */
function choose(point) {
  if (state.detour?.kind === "set-up") paint(point);
  else if (state.marking && !state.detour) mark(point);
  else play(point);
}

if (hasServer) offerQuit();
offerSettings();
showBoard();
followCursor(choose);
showGameCard();
showAnalysis();
showGraph();
offerTreeTools();
offerNotes();
offerVariant();
offerNewGame();
offerSetUp();
offerFiles();
offerGameList();
offerCollection();
offerEncoding();
offerReview();
offerProof();
offerNegotiation();
if (hasServer) offerExplorer();
showMoves();
guardInput();
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
}
keepGames();
if (hasServer) await findBook();
await restore().catch((error) => tell(reason(error)));
// These change the state, which has no game to keep until now.
followOtherTabs();
document.onkeydown = useShortcut;
// A hidden tab goes on with its game, but not with its analysis.
document.onvisibilitychange = () => isEngineThinking(state) || rethink();

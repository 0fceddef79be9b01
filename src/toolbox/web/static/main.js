// Puts the page together.

import { showBoard } from "./board/board.js";
import { followCursor } from "./board/cursor.js";
import { findBook } from "./book/book.js";
import { offerExplorer } from "./book/explorer.js";
import { find } from "./core/dom.js";
import { loadLanguage } from "./core/language.js";
import { tell } from "./core/notices.js";
import { reason } from "./core/problems.js";
import { state, update } from "./core/state.js";
import { hasServer } from "./core/transport.js";
import { offerCollection } from "./files/collection.js";
import { offerEncoding } from "./files/encoding.js";
import { offerFiles } from "./files/files.js";
import { offerGameList } from "./files/game-list.js";
import { offerPictures } from "./files/pictures.js";
import { play } from "./game/actions.js";
import { rethink } from "./game/flow.js";
import { isEngineThinking } from "./game/game.js";
import { offerEnding } from "./play/ending.js";
import { showGameCard } from "./play/game-card.js";
import { offerNegotiation } from "./play/negotiation.js";
import { offerNewGame } from "./play/new-game.js";
import { offerSetUp, paint } from "./play/set-up.js";
import { offerVariant } from "./play/variant.js";
import { offerPuzzles } from "./puzzles/card.js";
import { followDownload, playPending } from "./shell/download.js";
import { guardInput } from "./shell/guards.js";
import { offerHelp } from "./shell/help.js";
import { useShortcut } from "./shell/keys.js";
import { offerQuit } from "./shell/quit.js";
import { followOtherTabs, offerSettings } from "./shell/settings.js";
import { keepGames } from "./storage/keeper.js";
import { restore } from "./storage/restoring.js";
import { keptSettings } from "./storage/storage.js";
import { showAnalysis } from "./study/analysis.js";
import { showGraph } from "./study/graph.js";
import { showMoves } from "./study/moves.js";
import { mark, offerNotes } from "./study/notes.js";
import { offerProof } from "./study/proof.js";
import { offerReview } from "./study/review.js";
import { offerTreeTools } from "./study/tree-tools.js";

/** @param {string} point */
function choose(point) {
  if (state.download) update({ pending: point });
  else if (state.detour?.kind === "set-up") paint(point);
  else if (state.marking && !state.detour) mark(point);
  else play(point);
}

await loadLanguage(keptSettings().language ?? "");
if (hasServer) offerQuit();
offerSettings();
offerHelp();
showBoard();
followCursor(choose);
showGameCard();
offerEnding();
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
offerPuzzles();
offerPictures();
offerNegotiation();
if (hasServer) offerExplorer();
showMoves();
guardInput();
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
}
followDownload();
document.body.classList.remove("wordless");
if (hasServer) await findBook();
const isRestored = await restore().then(
  () => true,
  (error) => tell(reason(error)),
);
// Until now there was no game to keep or to change.
keepGames();
playPending();
if (isRestored) update({});
find("main").ariaBusy = "false";
followOtherTabs();
document.onkeydown = useShortcut;
// A hidden tab goes on with its game, but not with its analysis.
document.onvisibilitychange = () => isEngineThinking(state) || rethink();

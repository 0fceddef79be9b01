// Games going out: as files and as pos strings.

import { ask } from "./api.js";
import { HUMAN } from "./choices.js";
import { html } from "./dom.js";
import { note } from "./files-note.js";
import { positionOf, shownPosition } from "./game.js";
import { reason } from "./messages.js";
import { state } from "./state.js";
import { pack } from "./tree.js";

/** @param {"sgf" | "psq"} format */
function contents(format) {
  const { game, line, detour } = state;
  if (detour) return { position: detour.position };
  const name = (/** @type {Color} */ color) =>
    game.names[color] || (game.players[color] === HUMAN ? "" : `Shisan level ${game.players[color]}`);
  return {
    position: positionOf(game, []),
    names: { black: name("black"), white: name("white") },
    facts: game.facts,
    // psq holds one line, which is the one on the board.
    steps: pack(game.root, format === "psq" ? line : []),
  };
}

/** @param {"sgf" | "psq"} format */
export async function save(format) {
  const { text, warning } = await ask("save", { format, ...contents(format) });
  const link = html("a", { download: `shisan-${new Date().toLocaleDateString("sv")}.${format}` });
  link.href = URL.createObjectURL(new Blob([text]));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  if (warning) note(`${reason(warning)}.`);
}

/** @returns {Promise<string>} */
export async function shownAsPos() {
  const position = shownPosition(state);
  // The server's pos ends at a pass, which other programs cannot read.
  if (Object.keys(position.stones).length === 0 && position.first === "black") return position.moves.join("");
  const { text } = await ask("save", { format: "pos", position });
  return text.trim();
}

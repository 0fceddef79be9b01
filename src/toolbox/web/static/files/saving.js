// Games going out: as files and as pos strings.

import { ask } from "../core/api.js";
import { HUMAN } from "../core/choices.js";
import { html } from "../core/dom.js";
import { t } from "../core/language.js";
import { describeAll, reason } from "../core/problems.js";
import { state } from "../core/state.js";
import { current, positionOf, shownPosition } from "../game/game.js";
import { toTranscript } from "../game/opening-steps.js";
import {
  descendants,
  grow,
  lineThrough,
  makeFirst,
  newStep,
  pack,
  siblings,
  startsVariation,
  unpack,
} from "../game/tree.js";
import { resuming } from "../storage/kept-games.js";
import { note } from "./files-note.js";

/**
 * What the server makes a record of.
 * @param {Game} game a copy, whose tree is changed
 */
function recordOf(game) {
  const { root, names, players, facts } = toTranscript(game);
  const name = (/** @type {Color} */ color) =>
    names[color] || (players[color] === HUMAN ? "" : `Shisan level ${players[color]}`);
  return {
    position: positionOf(game, []),
    names: { black: name("black"), white: name("white") },
    facts,
    steps: pack(descendants(root)),
  };
}

/** A copy of the game on the board, and its step that is shown. The moves of a proof are a variation in it. */
function copyOfShown() {
  const { game, detour } = state;
  const steps = descendants(game.root);
  const copies = unpack(pack(steps));
  let shown = copies[steps.indexOf(current(state))];
  const tried = detour?.position.moves.slice(shown.number).map((move) => ({ move })) ?? [];
  if (tried.length > 0 && shown.parent && shown.children.length === 0) {
    // The last move is repeated, or the proof would pass for the rest of the game.
    shown = newStep(shown.parent, { move: shown.move, action: shown.action });
    siblings(shown).push(shown);
  }
  const proof = grow(shown, tried);
  proof.commit?.();
  return { game: { ...game, root: copies[0] }, shown: proof.steps.at(-1) ?? shown };
}

/**
 * psq holds one line: that of the move shown. A variation is not what the players played.
 * @param {{game: Game, shown: Step}} copy
 */
function lineOf({ game, shown }) {
  const line = lineThrough(shown);
  if (!line.some(startsVariation)) return { record: recordOf(game) };
  line.forEach(makeFirst);
  const { names, ...record } = recordOf({ ...game, facts: { rule: game.facts.rule } });
  const remark = names.black || names.white ? t("saved-variation") : "";
  return { record, remark };
}

/**
 * @param {string} name
 * @param {BlobPart[]} parts
 */
export function download(name, parts) {
  const link = html("a", { download: name });
  link.href = URL.createObjectURL(new Blob(parts));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export const today = () => new Date().toLocaleDateString("sv");

/**
 * @param {"sgf" | "psq" | "lib"} format
 * @param {string} [encoding] of a library
 */
export async function save(format, encoding) {
  /** @type {{record: Omit<Download, "format">, remark?: string}} */
  const { record, remark } =
    state.detour && state.detour.kind !== "proof"
      ? { record: { position: state.detour.position } }
      : format === "psq"
        ? lineOf(copyOfShown())
        : { record: recordOf(copyOfShown().game) };
  const { text, bytes, warnings } = await ask("save", { format, encoding, ...record });
  download(`shisan-${today()}.${format}`, [text, new Uint8Array(bytes)]);
  note([remark, describeAll(warnings)].filter(Boolean).join(" "));
}

/**
 * Saves kept games as one SGF file. One that cannot be saved does not hold up the others.
 * @param {Listing[]} listed
 */
export async function saveGames(listed) {
  const [texts, faults] = /** @type {string[][]} */ ([[], []]);
  for (const listing of listed) {
    note(t("saving", { number: texts.length + faults.length + 1, count: listed.length }));
    try {
      const kept = await resuming(listing);
      if (kept) texts.push((await ask("save", { format: "sgf", ...recordOf(kept.game) })).text);
    } catch (error) {
      faults.push(reason(error));
    }
  }
  if (texts.length > 0) download(`shisan-games-${today()}.sgf`, texts);
  const saved = t("games-saved", { count: texts.length });
  if (faults.length === 0) note(saved);
  else note(`${saved} ${t("games-unsaved", { count: faults.length })} ${faults[0]}`, "error");
}

/** @returns {Promise<string>} */
export async function shownAsPos() {
  const position = shownPosition(state);
  // The server's pos ends at a pass, which other programs cannot read.
  if (Object.keys(position.stones).length === 0 && position.first === "black") return position.moves.join("");
  const { text } = await ask("save", { format: "pos", position });
  return text.trim();
}

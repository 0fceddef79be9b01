// Games coming in: from files, pasted text and links.

import { ask } from "../core/api.js";
import { t } from "../core/language.js";
import { describeAll, reason } from "../core/problems.js";
import { state, update } from "../core/state.js";
import { tryChange } from "../game/flow.js";
import { newGame, positionAt, positionOf, starting } from "../game/game.js";
import { fromTranscript } from "../game/opening-steps.js";
import { descendants, hasNotes, lineAlong, pathOf, unpack } from "../game/tree.js";
import { linkIn } from "../storage/address.js";
import { currentKey } from "../storage/keeper.js";
import { resuming } from "../storage/kept-games.js";
import { findingIn, openAddress } from "../storage/restoring.js";
import { closeFileDialogs, note } from "./files-note.js";

/** The server's limit on a file. */
const LARGEST_FILE_MIB = 64;

/** The end of a route. @param {Upload} upload */
const encodingOf = ({ named }) => (named ? `/${named}` : "");

/**
 * The file's games. Where it names no rule or size, those on the board apply.
 * @param {Upload} upload
 */
async function contentsOf(upload) {
  const { rule, width, height } = state.game;
  const contents = await ask(`open/${rule}/${width}/${height}${encodingOf(upload)}`, upload.file);
  if (contents.total === 0 && !contents.is_proof) throw new Error(describeAll(contents.warnings));
  return contents;
}

/**
 * @param {Upload} upload
 * @param {Listed} listed
 */
async function gameOf(upload, listed) {
  const { rule, width, height, number, names } = listed;
  const { steps, ...about } = await ask(`game/${rule}/${width}/${height}/${number}${encodingOf(upload)}`, upload.file);
  const kept = starting(
    fromTranscript(newGame({ ...positionOf(listed, []), ...about, names, root: unpack(steps)[0] })),
  );
  // A study is read from its start.
  return kept.line.length < descendants(kept.game.root).length ? { ...kept, shown: 0 } : kept;
}

/** @param {Problem[]} warnings */
function finishOpening(warnings) {
  closeFileDialogs();
  note(describeAll(warnings));
}

/**
 * Whether the game was still kept.
 * @param {{id: number, key?: string}} wanted
 */
export async function openKept(wanted) {
  if (wanted.key ? wanted.key !== currentKey() : wanted.id !== state.game.id) {
    const kept = await resuming(wanted);
    if (!kept) return false;
    await tryChange(() => kept);
  }
  closeFileDialogs();
  return true;
}

/**
 * A game that was open before comes back with what the user did to it.
 * @param {Collection} collection
 * @param {Listed} listed
 */
export async function openListed(collection, listed) {
  if (listed.id === undefined || !(await openKept({ id: listed.id }))) {
    const kept = await gameOf(collection, listed);
    await tryChange(() => kept);
    finishOpening(listed.warnings);
  }
  listed.id = state.game.id;
  update({ collection: { ...collection, chosen: listed } });
}

/**
 * @param {Upload} upload
 * @param {Contents} contents
 * @param {number} [id] of its one game
 * @returns {Doubt | null}
 */
const doubtOf = ({ file, name, named }, { decoding }, id) =>
  decoding && (decoding.warning || named) ? { file, name, ...decoding, id } : null;

/**
 * Lets the user try defences against a file's proof.
 * @param {Upload} upload
 * @param {boolean} isShown whether the file is on the board as a game
 */
async function openProof({ file }, isShown = false) {
  const { position, winner, line, exceptions } = await ask("proof", file);
  await tryChange(() => ({
    ...((isShown && findingIn(state, position)) || starting(newGame(position))),
    detour: { kind: "proof", position, attacker: winner, mainLine: line, claim: { exceptions } },
  }));
  closeFileDialogs();
}

/**
 * @param {Upload} upload
 * @param {(kept: Kept) => Change} choose what becomes of a file's one game
 */
async function openUpload(upload, choose = (kept) => kept) {
  const contents = await contentsOf(upload);
  if (contents.games.length > 1) {
    return update({ collection: { ...contents, ...upload, chosen: null }, doubt: doubtOf(upload, contents) });
  }
  if (contents.total === 0) return openProof(upload);
  const kept = await gameOf(upload, contents.games[0]);
  await tryChange(() => ({ ...choose(kept), doubt: doubtOf(upload, contents, kept.game.id) }));
  finishOpening([...contents.warnings, ...contents.games[0].warnings]);
  if (contents.is_proof) await openProof(upload, true).catch((error) => note(reason(error), "error"));
}

/**
 * @param {Blob} file
 * @param {string} name
 * @returns {Promise<Upload>}
 */
export async function uploadOf(file, name) {
  if (file.size > LARGEST_FILE_MIB << 20) throw new Error(t("too-large", { limit: LARGEST_FILE_MIB }));
  // A copy, since the browser will not read a file again that has changed on disk.
  return { file: new Blob([await file.arrayBuffer()]), name };
}

/**
 * The first game of a record, not yet on the board.
 * @param {string} text
 */
export async function gameIn(text) {
  const upload = { file: new Blob([text]), name: "" };
  return gameOf(upload, (await contentsOf(upload)).games[0]);
}

/** @param {File} file */
export const openFile = async (file) => openUpload(await uploadOf(file, file.name));

/**
 * Reads the file in another encoding, and returns to the same place. If its game has been changed, that stays kept.
 * @param {string} named
 */
export async function readAgain(named) {
  const { doubt, collection, game } = state;
  if (!doubt) return;
  const upload = { file: doubt.file, name: doubt.name, named };
  const atSamePlace = (/** @type {Kept} */ kept) => {
    const line = lineAlong(kept.game.root, pathOf(state.line));
    return { ...kept, line, shown: Math.min(state.shown, line.length - 1) };
  };
  if (collection?.file !== doubt.file) return openUpload(upload, atSamePlace);
  const contents = await contentsOf(upload);
  const isShown = collection.chosen?.id === game.id;
  /** @type {Listed | null} */
  const chosen = contents.games.find(({ number }) => isShown && number === collection.chosen?.number) ?? null;
  if (chosen) {
    const kept = await gameOf(upload, chosen);
    await tryChange(() => atSamePlace(kept));
    chosen.id = kept.game.id;
  }
  update({ collection: { ...contents, ...upload, chosen }, doubt: doubtOf(upload, contents) });
}

/**
 * Whether a game is a list of moves and no more.
 * @param {Kept} kept
 */
const isBare = ({ game: { root, guessed, names }, line }) =>
  guessed.rule && !names.black && !names.white && descendants(root).length === line.length && !line.some(hasNotes);

/**
 * Moves that the game on the board holds lead there, as its link does.
 * @param {string} text
 */
export async function openText(text) {
  const hash = linkIn(text);
  if (hash) return openAddress(hash).then(closeFileDialogs);
  const upload = await uploadOf(new Blob([text]), t("pasted-games"));
  return openUpload(upload, (kept) => (isBare(kept) && findingIn(state, positionAt(kept))) || kept);
}

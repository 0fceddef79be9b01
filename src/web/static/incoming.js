// Games coming in: from files, pasted text and links.

import { linkIn } from "./address.js";
import { ask, stream } from "./api.js";
import { closeFileDialogs, note } from "./files-note.js";
import { tryChange } from "./flow.js";
import { newGame, positionOf, starting } from "./game.js";
import { openAddress } from "./keeper.js";
import { reason } from "./messages.js";
import { resuming } from "./recent.js";
import { state, update } from "./state.js";
import { summaries } from "./storage.js";
import { unpack } from "./tree.js";

/** The server's limit on a request. */
const LARGEST_FILE_MIB = 4;

/**
 * @param {Blob} file
 * @param {Listed} listed
 * @param {string | null} warning of the file as a whole
 */
async function readGame(file, listed, warning = null) {
  const { rule, width, height, number, names } = listed;
  const replies = [];
  for await (const reply of stream(`game/${rule}/${width}/${height}/${number}`, file)) replies.push(reply);
  const [about, steps] = replies;
  const changes = starting(newGame({ ...positionOf(listed, []), ...about, names, root: unpack(steps) }));
  // A study is read from its start.
  await tryChange(() => (changes.line.length < steps.length ? { ...changes, shown: 0 } : changes));
  closeFileDialogs();
  const warnings = [warning, listed.warning].filter(Boolean).join("; ");
  if (warnings) note(`${reason(warnings)}.`);
}

/**
 * Whether the game was still kept.
 * @param {number | undefined} id
 */
export async function openKept(id) {
  if (id !== state.game.id) {
    const summary = (await summaries()).find((other) => other.id === id);
    const changes = summary && (await resuming(summary));
    if (!changes) return false;
    await tryChange(() => changes);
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
  if (!(await openKept(listed.id))) await readGame(collection.file, listed);
  listed.id = state.game.id;
  update({ collection: { ...collection, chosen: listed } });
}

/**
 * Where the file names no rule or size, those on the board apply.
 * @param {Blob} file
 * @param {string} name
 */
export async function openFile(file, name) {
  if (file.size > LARGEST_FILE_MIB << 20) throw new Error(`it is larger than ${LARGEST_FILE_MIB} MiB`);
  // A copy, since the browser will not read a file again that has changed on disk.
  const copy = new Blob([await file.arrayBuffer()]);
  const { rule, width, height } = state.game;
  /** @type {Pick<Collection, "games" | "total" | "warning">} */
  const found = await ask(`open/${rule}/${width}/${height}`, copy);
  if (found.games.length === 1) return readGame(copy, found.games[0], found.warning);
  update({ collection: { ...found, file: copy, name, chosen: null } });
}

/** @param {string} text */
export function openText(text) {
  const hash = linkIn(text);
  return hash ? openAddress(hash).then(closeFileDialogs) : openFile(new Blob([text]), "Pasted games");
}

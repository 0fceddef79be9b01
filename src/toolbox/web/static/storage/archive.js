// The copy of the games that `shisan play` keeps on disk. A browser's storage belongs to one port,
// and this is how the others find its games.

import { ask, stream, Unreachable } from "../core/api.js";
import { t } from "../core/language.js";
import { tell } from "../core/notices.js";
import { reason } from "../core/problems.js";
import { hasServer } from "../core/transport.js";
import { readEntries, readEntry, write } from "./database.js";

const ENTRIES_PER_WRITE = 100;

/** The entries that have yet to be sent, by key. @type {Map<string, Entry>} */
const waiting = new Map();
let queue = Promise.resolve();
let hasWarned = false;

/** @param {Entry} entry */
const isArchived = ({ summary }) => !summary || summary.edited;

/** A server that is gone gets what it missed when it is back. @param {unknown} error */
function warn(error) {
  if (error instanceof Unreachable || hasWarned) return;
  tell(`${t("no-archive")} ${reason(error)}`);
  hasWarned = true;
}

/** @param {() => Promise<void>} job */
const enqueue = (job) => (hasServer ? (queue = queue.then(job).catch(warn)) : queue);

/**
 * Sends entries that were just written.
 * @param {Entry[]} entries
 */
export function archive(entries) {
  if (!hasServer || !entries.every(isArchived)) return queue;
  for (const entry of entries) waiting.set(entry.key, entry);
  return enqueue(async () => {
    const entries = [...waiting.values()];
    waiting.clear();
    if (entries.length > 0) await ask("archive/store", { entries });
  });
}

/** Gives the browser and the disk what each lacks. Games go before the removals of those that they replace. */
export const synchronise = () =>
  enqueue(async () => {
    const own = (await readEntries()).filter(isArchived);
    const versions = Object.fromEntries(
      own.map(({ key, revision, summary }) => [key, { revision, removed: !summary }]),
    );
    /** @type {Entry[]} */
    const received = [];
    /** @type {Set<string>} */
    let wanted = new Set();
    for await (const reply of stream("archive/compare", { versions })) {
      if (reply.wanted) wanted = new Set(reply.wanted);
      else if (received.push(reply) === ENTRIES_PER_WRITE) await write(received.splice(0));
    }
    if (received.length > 0) await write(received);
    const lacking = own.filter(({ key }) => wanted.has(key));
    for (const { key } of lacking.filter(({ summary }) => summary)) {
      const entry = await readEntry(key);
      if (entry?.summary) await ask("archive/store", { entries: [entry] });
    }
    const removals = lacking.filter(({ summary }) => !summary);
    if (removals.length > 0) await ask("archive/store", { entries: removals });
  });

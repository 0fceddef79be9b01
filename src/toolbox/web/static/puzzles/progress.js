// A player's progress: a list of attempts that only grows. The rating and what comes next follow from
// it, so the lists of two tabs, or of a browser and the disk, are merged by joining them.

import { ask } from "../core/api.js";
import { hasServer } from "../core/transport.js";
import { completion, openDatabase, result } from "../storage/database.js";

const VERSION = 1;
/** As with the games, the version is in the name. */
const NAME = `shisan.puzzles.${VERSION}`;
const STORE = "attempts";

/** By id. It serves alone where the browser forbids storage. @type {Map<string, Attempt>} */
const known = new Map();
/** @type {Promise<IDBDatabase> | undefined} */
let database;
/** @type {Promise<unknown> | undefined} */
let synchronised;

/** @param {IDBTransactionMode} mode */
async function store(mode) {
  database ??= openDatabase(NAME, [STORE], { keyPath: "id" });
  return (await database).transaction(STORE, mode).objectStore(STORE);
}

/** @param {Attempt[]} attempts */
function learn(attempts) {
  for (const attempt of attempts) if (attempt.version === VERSION) known.set(attempt.id, attempt);
}

/** @param {Attempt[]} attempts */
async function write(attempts) {
  const opened = await store("readwrite");
  for (const attempt of attempts) opened.put(attempt);
  opened.transaction.commit();
  await completion(opened.transaction);
}

/** Gives the browser and the disk what each lacks. */
async function synchronise() {
  /** @type {{attempts: Attempt[]}} */
  const { attempts } = await ask("archive/attempts", {});
  const archived = new Set(attempts.map(({ id }) => id));
  const [missing, lacking] = [attempts.filter(({ id }) => !known.has(id)), all().filter(({ id }) => !archived.has(id))];
  learn(missing);
  await Promise.all([write(missing), lacking.length > 0 && ask("archive/store-attempts", { attempts: lacking })]);
}

/** What this tab knows of, the oldest first. */
export const all = () => [...known.values()].sort((a, b) => a.time - b.time);

/** Takes in what other tabs and ports have stored. A disk that fails is tried again the next time. */
export async function readAttempts() {
  learn(
    await store("readonly").then(
      (opened) => result(opened.getAll()),
      () => [],
    ),
  );
  if (hasServer) await (synchronised ??= synchronise().catch(() => (synchronised = undefined)));
  return all();
}

/**
 * Only the first result under an id counts. It fails if it is kept nowhere.
 * @param {Omit<Attempt, "version" | "time">} details
 */
export async function noteAttempt(details) {
  if (known.has(details.id)) return;
  const attempts = [{ version: VERSION, time: Date.now(), ...details }];
  learn(attempts);
  const copy = hasServer ? [ask("archive/store-attempts", { attempts })] : [];
  copy[0]?.catch(() => (synchronised = undefined));
  await Promise.any([write(attempts), ...copy]);
}

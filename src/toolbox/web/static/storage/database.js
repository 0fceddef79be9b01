// The browser's database of games.
//
// A tab writes its game under a key that is the tab's alone, and marks the revision that it started
// from as removed. So two tabs that change one game make two games. No lock is needed, which only a
// secure context has, and no write waits for a read, which a page that closes would not live to see.

/** The version is in the name, since a tab of an older page that is still open would block an upgrade. */
const NAME = "shisan.3";
const [ENTRIES, GAMES, PLACES] = ["entries", "games", "places"];

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {IDBTransaction} transaction */
export const completion = (transaction) =>
  new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });

/** @type {(name: string, stores: string[], options?: IDBObjectStoreParameters) => Promise<IDBDatabase>} */
export async function openDatabase(name, stores, options) {
  const request = indexedDB.open(name, 1);
  request.onupgradeneeded = () => stores.forEach((store) => request.result.createObjectStore(store, options));
  return result(request);
}

const database = openDatabase(NAME, [ENTRIES, GAMES, PLACES]);

/**
 * Commits at once, so that what is written as the page closes still arrives.
 * @param {(entries: IDBObjectStore, games: IDBObjectStore, places: IDBObjectStore) => void} alter
 */
async function transact(alter) {
  const transaction = (await database).transaction([ENTRIES, GAMES, PLACES], "readwrite");
  alter(transaction.objectStore(ENTRIES), transaction.objectStore(GAMES), transaction.objectStore(PLACES));
  transaction.commit();
  await completion(transaction);
}

/**
 * What each of the stores holds, at one moment. A browser that forbids storage has nothing kept.
 * @param {string[]} names
 * @param {IDBKeyRange} [range]
 * @returns {Promise<any[][]>}
 */
const readAll = (names, range) =>
  database.then(
    (opened) => {
      const transaction = opened.transaction(names);
      return Promise.all(names.map((name) => result(transaction.objectStore(name).getAll(range))));
    },
    () => names.map(() => []),
  );

/** @param {Version} version */
const upTo = ({ key, revision }) => IDBKeyRange.bound([key], [key, revision]);

/** @returns {Promise<Entry[]>} the last revision of each key */
export async function readEntries() {
  const [entries] = await readAll([ENTRIES]);
  return [...new Map(entries.map((entry) => [entry.key, entry])).values()];
}

/**
 * The last revision of a key, with its game unless it was removed.
 * @param {string} key
 * @returns {Promise<Entry | undefined>}
 */
export async function readEntry(key) {
  const [entries, games] = await readAll([ENTRIES, GAMES], upTo({ key, revision: Infinity }));
  const entry = entries.at(-1);
  return entry?.summary ? { ...entry, game: games.at(-1) } : entry;
}

/** @returns {Promise<StoredPlace[]>} the latest first */
export const readPlaces = async () => (await readAll([PLACES]))[0].sort((a, b) => b.time - a.time);

/**
 * Each entry takes the place of its key's revisions up to its own.
 * @param {Entry[]} written
 * @param {StoredPlace[]} visited
 */
export const write = (written, visited = []) =>
  transact((entries, games, places) => {
    for (const { game, ...entry } of written) {
      for (const store of [entries, games]) store.delete(upTo(entry));
      entries.put(entry, [entry.key, entry.revision]);
      if (game) games.put(game, [entry.key, entry.revision]);
    }
    for (const place of visited) places.put(place, place.id);
  });

/**
 * Leaves no trace of these games, so it is not for those that have a copy elsewhere.
 * @param {Listing[]} listings
 */
export const erase = (listings) =>
  transact((entries, games, places) => {
    for (const listing of listings) {
      for (const store of [entries, games]) store.delete(upTo(listing));
      places.delete(listing.id);
    }
  });

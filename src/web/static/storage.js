// What the browser keeps: the games in a database, since a book outgrows local storage; each tab's
// place in its session storage; and the settings in local storage. Names carry the format's version.

const DATABASE = { name: "shisan", version: 2 };
const [SUMMARIES, GAMES] = ["summaries", "games"];
const TAB = "shisan.2.tab";
export const SETTINGS = "shisan.1.settings";

/**
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} key
 */
export function read(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} key
 * @param {unknown} value `null` removes the key
 */
export function write(storage, key, value) {
  try {
    if (value === null) window[storage].removeItem(key);
    else window[storage].setItem(key, JSON.stringify(value));
  } catch {
    // Storage is full or forbidden. The address still carries the position.
  }
}

/** @returns {TabsPlace | null} */
export const tabsPlace = () => read("sessionStorage", TAB);

/** @param {TabsPlace} place */
export const keepTabsPlace = (place) => write("sessionStorage", TAB, place);

/** @returns {Partial<Settings>} */
export const keptSettings = () => read("localStorage", SETTINGS) ?? {};

/**
 * Leaves the other settings as they are stored, since another tab may have changed them.
 * @param {Partial<Settings>} changed
 */
export const keepSettings = (changed) => write("localStorage", SETTINGS, { ...keptSettings(), ...changed });

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const database = (async () => {
  const request = indexedDB.open(DATABASE.name, DATABASE.version);
  request.onupgradeneeded = () => [SUMMARIES, GAMES].forEach((name) => request.result.createObjectStore(name));
  return result(request);
})();

/**
 * Commits at once, so that what is written as the page closes still arrives.
 * @param {(summaries: IDBObjectStore, games: IDBObjectStore) => void} alter
 */
async function transact(alter) {
  const transaction = (await database).transaction([SUMMARIES, GAMES], "readwrite");
  alter(transaction.objectStore(SUMMARIES), transaction.objectStore(GAMES));
  transaction.commit();
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

/**
 * A browser that forbids storage has nothing kept.
 * @template T
 * @param {string} name
 * @param {(store: IDBObjectStore) => IDBRequest<T>} query
 */
const look = (name, query) =>
  database.then(
    (opened) => result(query(opened.transaction(name).objectStore(name))),
    () => undefined,
  );

/** @returns {Promise<Summary[]>} the latest first */
export const summaries = async () =>
  ((await look(SUMMARIES, (store) => store.getAll())) ?? []).sort((a, b) => b.time - a.time);

/**
 * @param {number} id
 * @returns {Promise<StoredGame | null>}
 */
export const storedGame = async (id) => JSON.parse((await look(GAMES, (store) => store.get(id))) ?? "null");

/**
 * @param {Summary} summary
 * @param {StoredGame} [game] left out if it has not changed
 */
export function store(summary, game) {
  const text = game && JSON.stringify(game);
  return transact((summaries, games) => {
    summaries.put(summary, summary.id);
    if (text) games.put(text, summary.id);
  });
}

/** @param {number[]} ids */
export const forget = (ids) =>
  transact((...stores) => stores.forEach((store) => ids.forEach((id) => store.delete(id))));

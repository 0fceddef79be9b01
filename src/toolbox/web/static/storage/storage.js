// What the browser keeps beside the games: each tab's place in its session storage, and the settings
// in local storage. Names carry the format's version.

const TAB = "shisan.3.tab";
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

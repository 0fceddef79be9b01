// What the browser keeps: each tab's game in its session storage, and the recent games and the
// settings in local storage. The keys carry the format's version.

import { toAddress } from "./address.js";
import { positionAfter } from "./game.js";

const GAME = "shisan.1.game";
const RECENT = "shisan.1.recent";
const SETTINGS = "shisan.1.settings";
const RECENT_GAMES = 20;

/**
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} key
 */
function read(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} key
 * @param {unknown} value
 */
function write(storage, key, value) {
  try {
    window[storage].setItem(key, JSON.stringify(value));
  } catch {
    // Storage is full or forbidden. The address still carries the position.
  }
}

/** @returns {Kept | null} */
export const tabsGame = () => read("sessionStorage", GAME);

/** @returns {Kept[]} the latest first */
export const recentGames = () => read("localStorage", RECENT) ?? [];

/** @param {Kept} kept */
export const keepInTab = ({ game, shown, paused }) => write("sessionStorage", GAME, { game, shown, paused });

/**
 * Puts the game first among the recent ones, in place of its earlier states.
 * @param {Kept} kept
 */
export function keepAsRecent({ game, shown, paused }) {
  /** @param {Kept} other */
  const differs = ({ game: other }) => other.id !== game.id && toAddress(other) !== toAddress(game);
  const others = recentGames().filter((other) => differs(other) && !isBlank(other.game));
  write("localStorage", RECENT, [{ game, shown, paused }, ...others].slice(0, RECENT_GAMES));
}

/** @param {Game} game */
export const isBlank = ({ stones, moves }) => moves.length + Object.keys(stones).length === 0;

/** @param {Kept} kept */
export const addressOf = ({ game, shown }) => toAddress(positionAfter(game, shown));

/** @returns {Partial<Settings>} */
export const keptSettings = () => read("localStorage", SETTINGS) ?? {};

/** @param {Settings} settings */
export const keepSettings = (settings) => write("localStorage", SETTINGS, settings);

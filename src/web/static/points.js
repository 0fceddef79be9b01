// Between labels (a1 is bottom left) and the columns and rows of the drawing (0,0 is top left).

const LETTERS = "abcdefghijklmnopqrstuvwxyz";

/** @param {number} x */
export const columnName = (x) => (x < LETTERS.length ? "" : "a") + LETTERS[x % LETTERS.length];

/**
 * @param {Size} size
 * @param {{x: number, y: number}} place
 */
export const pointAt = (size, { x, y }) => columnName(x) + (size.height - y);

/**
 * @param {Size} size
 * @param {string} point
 */
export function placeOf(size, point) {
  const letters = point.search(/\d/);
  const x = (letters - 1) * LETTERS.length + LETTERS.indexOf(point[letters - 1]);
  return { x, y: size.height - Number(point.slice(letters)) };
}

/**
 * Cuts `h8i9` into labels. What is not a label stays in, for the server to refuse.
 * @param {string} text
 * @returns {string[]}
 */
export const splitPoints = (text) => text.toLowerCase().match(/\D*\d+|\D+/g) ?? [];

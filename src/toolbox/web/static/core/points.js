// Between labels (a1 is bottom left) and the columns and rows of the drawing (0,0 is top left).

import { t } from "./language.js";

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
 * @param {Size} size
 * @param {{x: number, y: number}} place
 */
export const isOnBoard = ({ width, height }, { x, y }) => x >= 0 && y >= 0 && x < width && y < height;

/**
 * What gives a point its label on a board of another size, or throws if it falls off.
 * @param {Size} from
 * @param {Size} to
 * @param {Anchor} anchor
 */
export function mover(from, to, anchor) {
  const toCentre = (/** @type {keyof Size} */ side) => (to[side] >> 1) - (from[side] >> 1);
  const shifts = { top: [0, 0], bottom: [0, to.height - from.height], centre: [toCentre("width"), toCentre("height")] };
  const [right, down] = shifts[anchor];
  return (/** @type {string} */ point) => {
    const { x, y } = placeOf(from, point);
    const place = { x: x + right, y: y + down };
    if (!isOnBoard(to, place)) throw new Error(t("no-room", { ...to, point }));
    return pointAt(to, place);
  };
}

/**
 * Cuts `h8i9` into labels. What is not a label stays in, for the server to refuse.
 * @param {string} text
 * @returns {string[]}
 */
export const splitPoints = (text) => text.toLowerCase().match(/pass|\D*\d+|\D+/g) ?? [];

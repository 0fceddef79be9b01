// The position in the address: #rule=renju&size=15&moves=h8i9

import { sizeText } from "../core/choices.js";
import { splitPoints } from "../core/points.js";
import { COLORS, newGame } from "../game/game.js";

/** @param {Position} position */
export function toAddress({ rule, width, height, stones, first, moves }) {
  const fields = new URLSearchParams({ rule, size: sizeText({ width, height }) });
  for (const color of COLORS) {
    const points = Object.keys(stones).filter((point) => stones[point] === color);
    if (points.length > 0) fields.set(color, points.join(""));
  }
  if (first !== "black") fields.set("first", first);
  if (moves.length > 0) fields.set("moves", moves.join(""));
  return `#${fields}`;
}

/**
 * The game that an address claims to hold; the server has yet to judge it. `#h8i9` will do.
 * @param {string} hash
 * @param {Variant | null} [usual] what applies where it names no rule or size
 */
export function fromAddress(hash, usual) {
  const fields = new URLSearchParams(hash.includes("=") ? hash.slice(1) : `moves=${hash.slice(1)}`);
  /** @param {string} name */
  const points = (name) => splitPoints((fields.get(name) ?? "").replace(/[\s,]/g, ""));
  const size = /^(\d{1,3})(?:x(\d{1,3}))?$/.exec(fields.get("size") ?? (usual ? sizeText(usual) : "15"));
  if (!size) throw new Error("a size is a number, or two as in 15x20");
  const first = COLORS.find((color) => color === (fields.get("first") ?? "black"));
  if (!first) throw new Error("black or white moves first");
  return newGame({
    rule: fields.get("rule")?.toLowerCase() ?? usual?.rule ?? "freestyle",
    width: Number(size[1]),
    height: Number(size[2] ?? size[1]),
    stones: Object.fromEntries(COLORS.flatMap((color) => points(color).map((point) => [point, color]))),
    first,
    moves: points("moves"),
    guessed: { rule: !fields.has("rule"), size: !fields.has("size") },
  });
}

/**
 * The part from `#` on, if the text is one of our links or just that part of one.
 * @param {string} text
 */
export const linkIn = (text) => /^(?:(?:https?:\/\/)?[\w.:-]+\/[^\s#]*)?(#\S+)$/.exec(text.trim())?.[1];

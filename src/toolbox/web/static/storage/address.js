// The game in the address: #rule=renju&size=15&moves=h8i9&seats=human-2&opening=rif&steps=h8-i9

import { DEFAULT_LEVEL, HUMAN, isOpeningRule, LEVELS, sizeText } from "../core/choices.js";
import { t } from "../core/language.js";
import { splitPoints } from "../core/points.js";
import { COLORS, humans, newGame, shownPosition, stepsShown } from "../game/game.js";
import { actionsOf, insertActions } from "../game/opening-steps.js";

/** By the players' numbers. */
const SEATS = ["human", ...LEVELS.map((_, index) => String(index + 1))];

/** @param {Pick<Position, "stones" | "moves">} position */
const isEmpty = ({ stones, moves }) => moves.length + Object.keys(stones).length === 0;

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
 * The position's address, with who plays and the steps of an opening.
 * @param {Kept} kept
 */
export function linkTo(kept) {
  const [{ game, detour }, position] = [kept, shownPosition(kept)];
  const fields = {
    seats:
      (humans(game).length < 2 || isEmpty(position)) && COLORS.map((color) => SEATS[game.players[color]]).join("-"),
    opening: game.opening,
    steps: game.opening && actionsOf(stepsShown(kept)).join("-"),
  };
  const more = Object.entries(detour ? {} : fields).flatMap(([name, value]) => (value ? `&${name}=${value}` : []));
  return toAddress(position) + more.join("");
}

/** Whether a link tells more than a position. @param {string} hash */
export const namesGame = (hash) => /[#&](seats|opening)=/.test(hash);

/**
 * With no seats named, a position is for study, and an empty board has an opponent.
 * @param {string | null} seats
 * @param {boolean} isNew
 */
function playersOf(seats, isNew) {
  const usual = [HUMAN, isNew ? DEFAULT_LEVEL : HUMAN];
  const [black, white = -1, ...rest] = seats?.split("-").map((seat) => SEATS.indexOf(seat)) ?? usual;
  if (black < 0 || white < 0 || rest.length > 0) throw new Error(t("link-bad-seats"));
  return { players: { black, white }, unaided: seats !== null || isNew };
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
  if (!size) throw new Error(t("link-bad-size"));
  const first = COLORS.find((color) => color === (fields.get("first") ?? "black"));
  if (!first) throw new Error(t("link-bad-first"));
  const stones = Object.fromEntries(COLORS.flatMap((color) => points(color).map((point) => [point, color])));
  const [moves, opening] = [points("moves"), fields.get("opening")];
  const game = newGame({
    ...{ stones, first, moves },
    ...playersOf(fields.get("seats"), isEmpty({ stones, moves })),
    rule: /** @type {Rule} */ (fields.get("rule")?.toLowerCase() ?? usual?.rule ?? "freestyle"),
    width: Number(size[1]),
    height: Number(size[2] ?? size[1]),
    guessed: { rule: !fields.has("rule"), size: !fields.has("size") },
  });
  const steps = fields.get("steps")?.match(/[^-]+/g) ?? [];
  return isOpeningRule(opening) && insertActions(game.root, opening, steps) ? { ...game, opening } : game;
}

/**
 * The part from `#` on, if the text is one of our links or just that part of one.
 * @param {string} text
 */
export const linkIn = (text) => /^(?:(?:https?:\/\/)?[\w.:-]+\/[^\s#]*)?(#\S+)$/.exec(text.trim())?.[1];

// A position. It holds its moves, and the module judges them.

import { answer, coordinates, label, legalMoves, readMoves } from "../native/shisan.js";
import { checkOptions, sides, text, whole } from "./arguments.js";
import { collecting } from "./core.js";

/**
 * @import { Color, Point, PositionJSON, PositionOptions, Rule } from "../shisan.js"
 * @typedef {{rule: Rule, width: number, height: number, stones: Record<string, Color>, first: Color, moves: string[]}} Setting
 */

export const PASS = "pass";

/**
 * @param {Setting} position
 * @returns {View}
 */
function judge(position) {
  const [, [line]] = collecting(() => answer("position", new TextEncoder().encode(JSON.stringify({ position }))));
  const view = JSON.parse(line);
  if (view.error) throw new Error(view.error);
  return view;
}

/** The options that make a position with this start. @type {(setting: Setting) => Omit<PositionJSON, "moves">} */
export const optionsOf = ({ rule, width, height, stones, first }) => ({
  rule,
  size: [width, height],
  stones: { ...stones },
  first,
});

/** @type {(position: unknown) => Setting} */
export let settingOf;

export class Position {
  /** @type {Setting} */
  #setting;
  #view;

  static {
    settingOf = (position) => {
      if (!(position instanceof Position)) throw new TypeError("position must be a Position");
      return position.#setting;
    };
  }

  /**
   * @param {string | readonly Point[]} moves
   * @param {PositionOptions} options
   */
  constructor(moves = "", options = {}) {
    checkOptions(options, ["rule", "size", "stones", "first"]);
    const { rule = "freestyle", size = 15, stones = {}, first = "black" } = options;
    for (const color of [first, ...Object.values(stones)]) {
      if (color !== "black" && color !== "white") throw new TypeError(`a colour is black or white, not ${color}`);
    }
    text("rule", rule);
    this.#setting = { rule, ...sides(size), stones: {}, first, moves: [] };
    for (const [point, color] of Object.entries(stones)) this.#setting.stones[this.label(point)] = color;
    this.#setting.moves = Array.isArray(moves)
      ? moves.map((move) => this.#move(move))
      : readMoves(text("moves", moves), this.width, this.height);
    this.#view = judge(this.#setting);
  }

  /** @param {PositionJSON | string} json */
  static fromJSON(json) {
    const saved = typeof json === "string" ? JSON.parse(json) : json;
    if (!Array.isArray(saved?.moves)) throw new TypeError("a position's JSON must have a list of moves");
    const { moves, ...options } = saved;
    return new Position(moves, options);
  }

  get rule() {
    return this.#setting.rule;
  }

  get width() {
    return this.#setting.width;
  }

  get height() {
    return this.#setting.height;
  }

  get moves() {
    return [...this.#setting.moves];
  }

  get turn() {
    return this.#view.turn;
  }

  get stones() {
    return { ...this.#view.stones };
  }

  get outcome() {
    return structuredClone(this.#view.outcome);
  }

  legalMoves() {
    return this.#view.outcome ? [] : legalMoves(JSON.stringify(this.#setting));
  }

  fouls() {
    return { ...this.#view.forbidden };
  }

  /** @param {Point} move */
  play(move) {
    const moves = [...this.#setting.moves, this.#move(move)];
    // The module lets passes follow a game's end, since files may have them.
    if (move === PASS && this.#view.outcome) throw new Error(`move ${moves.length} (${PASS}): the game is over`);
    this.#setMoves(moves);
  }

  undo() {
    const last = this.#setting.moves.at(-1);
    this.#setMoves(this.#setting.moves.slice(0, -1));
    return last;
  }

  /** @param {Point} point */
  label(point) {
    const { width, height } = this;
    if (Array.isArray(point) && point.length === 2) {
      return label(whole("x", point[0], 0, width - 1), whole("y", point[1], 0, height - 1), width, height);
    }
    if (typeof point !== "string") throw new TypeError(`a point must be a string or [x, y], not ${point}`);
    const labels = readMoves(point, width, height);
    if (labels.length !== 1 || labels[0] === PASS)
      throw new Error(`${JSON.stringify(point)} is not one point, such as h8`);
    return labels[0];
  }

  /**
   * @param {Point} point
   * @returns {[number, number]}
   */
  coordinates(point) {
    const [x, y] = coordinates(this.label(point), this.width, this.height);
    return [x, y];
  }

  clone() {
    return Position.fromJSON(this.toJSON());
  }

  /** @returns {PositionJSON} */
  toJSON() {
    return { moves: this.moves, ...optionsOf(this.#setting) };
  }

  toString() {
    return this.#setting.moves.join("");
  }

  /** @param {string[]} moves */
  #setMoves(moves) {
    const setting = { ...this.#setting, moves };
    [this.#view, this.#setting] = [judge(setting), setting];
  }

  /** @param {Point} move */
  #move(move) {
    return move === PASS ? PASS : this.label(move);
  }
}

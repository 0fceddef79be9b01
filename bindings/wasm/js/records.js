// Games as trees, and their files. Nothing here recurses, since a line may be long.

import { readGames, writeGames } from "../native/shisan.js";
import { checkOptions, fileBytes, sides, text } from "./arguments.js";
import { collecting } from "./core.js";
import { optionsOf, Position, settingOf } from "./position.js";

/**
 * @import { Format, GameNode, GameRecordJSON, ReadOptions, WriteOptions, Position as PublicPosition } from "../shisan.js"
 * @import { Setting } from "./position.js"
 * @typedef {{parent: number, move?: string, comment?: string, labels?: [string, string][], foreign?: boolean}} Step
 * @typedef {{position: Setting, steps: Step[], names?: {black: string, white: string}, result?: string,
 *   facts?: {result: string, date: string, event: string}, warnings?: string[], codePage?: string | null}} Game
 */

const EMPTY = new Position();

/** What a file had on a node beyond its public fields, to be written back. @type {WeakMap<GameNode, Step>} */
const carried = new WeakMap();

/** @param {{encoding?: string}} options */
const encodingOf = ({ encoding }) => (encoding === undefined ? undefined : text("encoding", encoding));

/** @param {Step[]} steps */
function rootOf(steps) {
  /** @type {GameNode[]} */
  const nodes = [];
  for (const step of steps) {
    const { move = null, comment = "", labels = [] } = step;
    const node = { move, comment, labels: Object.fromEntries(labels), children: [] };
    carried.set(node, step);
    nodes[step.parent]?.children.push(node);
    nodes.push(node);
  }
  return nodes[0];
}

/**
 * The nodes in the order of a file, each with the place of its parent.
 * @param {GameNode} root
 */
function listed(root) {
  /** @type {{node: GameNode, parent: number}[][]} */
  const [list, pending] = [[], [{ node: root, parent: 0 }]];
  const seen = new Set();
  for (let next; (next = pending.pop());) {
    if (seen.has(next.node)) throw new Error("a node stands in the tree twice");
    seen.add(next.node);
    const parent = list.push(next) - 1;
    for (const node of (next.node.children ?? []).toReversed()) pending.push({ node, parent });
  }
  return list;
}

/** @type {(game: Game) => GameRecord} */
export let recordOf;
/** @type {(record: GameRecord) => Game} */
export let gameOf;

export class GameRecord {
  black = "";
  white = "";
  event = "";
  date = "";
  result = "";
  /** @type {string[]} */
  warnings = [];
  root;
  /** As it was read. @type {Game} */
  #game;

  static {
    recordOf = (game) => {
      const { names, facts, result, warnings, steps } = game;
      const fields = { ...names, event: facts?.event, date: facts?.date, result, warnings, root: rootOf(steps) };
      const record = Object.assign(new GameRecord(), fields);
      record.#game = game;
      return record;
    };
    gameOf = (record) => {
      const { position, facts, result, codePage } = record.#game;
      const field = (/** @type {"black" | "white" | "event" | "date" | "result"} */ name) => text(name, record[name]);
      // A result that the moves tell follows them.
      const stated = record.result === result ? (facts?.result ?? "") : field("result");
      return {
        codePage,
        position: { ...position, moves: [] },
        names: { black: field("black"), white: field("white") },
        facts: { ...facts, result: stated, date: field("date"), event: field("event") },
        steps: listed(record.root).map(({ node, parent }) => {
          const { move, comment = "", labels = {} } = node;
          return { ...carried.get(node), parent, move: move ?? undefined, comment, labels: Object.entries(labels) };
        }),
      };
    };
  }

  /** @param {PublicPosition} position */
  constructor(position = EMPTY) {
    const setting = settingOf(position);
    const steps = [{ parent: 0 }, ...setting.moves.map((move, parent) => ({ parent, move }))];
    this.#game = { position: setting, steps };
    this.root = rootOf(steps);
  }

  /** @param {GameRecordJSON | string} json */
  static fromJSON(json) {
    /** @type {GameRecordJSON} */
    const saved = typeof json === "string" ? JSON.parse(json) : structuredClone(json);
    if (!Array.isArray(saved?.root?.children)) throw new TypeError("a record's JSON must have a root with children");
    const { rule, size, stones, first, black, white, event, date, result, warnings, root } = saved;
    const record = new GameRecord(new Position([], { rule, size, stones, first }));
    return Object.assign(record, { black, white, event, date, result, warnings, root });
  }

  /** @returns {GameRecordJSON} */
  toJSON() {
    const { black, white, event, date, result, warnings, root } = this;
    return { ...optionsOf(this.#game.position), black, white, event, date, result, warnings, root };
  }

  get rule() {
    return this.#game.position.rule;
  }

  get width() {
    return this.#game.position.width;
  }

  get height() {
    return this.#game.position.height;
  }

  mainLine() {
    const line = [];
    for (let node = this.root; node; node = node.children?.[0]) line.push(node);
    return line;
  }

  /** @param {GameNode} [node] */
  position(node) {
    const path = node ? this.#pathTo(node) : this.mainLine();
    if (path.some((step) => carried.get(step)?.foreign)) {
      throw new Error("this variation sets up stones of its own, so it has no position");
    }
    const moves = path.flatMap(({ move }) => move ?? []);
    return new Position(moves, optionsOf(this.#game.position));
  }

  /** @param {GameNode} wanted */
  #pathTo(wanted) {
    const [list, path] = [listed(this.root), [wanted]];
    let index = list.findIndex(({ node }) => node === wanted);
    if (index < 0) throw new Error("the node is not in this record");
    while (index > 0) path.push(list[(index = list[index].parent)].node);
    return path.reverse();
  }
}

/**
 * @param {string | Uint8Array | ArrayBuffer} file
 * @param {ReadOptions} options
 * @returns {GameRecord[]}
 */
export function readRecords(file, options = {}) {
  checkOptions(options, ["rule", "size", "encoding", "onBadGame"]);
  const { rule = "freestyle", size = 15, onBadGame } = options;
  const { width, height } = sides(size);
  const bytes = fileBytes("file", file);
  const [games, faults] = collecting(() =>
    readGames(bytes, text("rule", rule), width, height, encodingOf(options), Boolean(onBadGame)),
  );
  for (const fault of faults) onBadGame?.(new Error(fault));
  return games.map((game) => recordOf(JSON.parse(game)));
}

/**
 * @param {GameRecord | readonly GameRecord[]} records
 * @param {Format} format
 * @param {WriteOptions} options
 */
export function writeRecords(records, format = "sgf", options = {}) {
  checkOptions(options, ["encoding"]);
  const games = [records].flat().map((record) => {
    if (!(record instanceof GameRecord)) throw new TypeError("records must be GameRecords");
    return gameOf(record);
  });
  const isLibrary = text("format", format).toLowerCase() === "lib";
  const codePage = isLibrary ? games.find((game) => game.codePage)?.codePage : null;
  const encoding = encodingOf(options) ?? codePage;
  const texts = games.map((game) => JSON.stringify(game));
  const [bytes, [warning = null]] = collecting(() => writeGames(texts, format, encoding));
  return { bytes, warning };
}

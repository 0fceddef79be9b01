// Games as trees, and their files. Nothing here recurses, since a line may be long.

import { readGames, writeGames } from "../native/shisan.js";
import { checkOptions, sides, text } from "./arguments.js";
import { collecting } from "./core.js";
import { Position, settingOf } from "./position.js";

/**
 * @import { Format, GameNode, ReadOptions, WriteOptions, Position as PublicPosition } from "../shisan.js"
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
let recordOf;
/** @type {(record: GameRecord) => Game} */
let gameOf;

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
    const { rule, width, height, stones, first } = this.#game.position;
    const moves = path.flatMap(({ move }) => move ?? []);
    return new Position(moves, { rule, size: [width, height], stones, first });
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
  checkOptions(options, ["rule", "size", "encoding"]);
  const { rule = "freestyle", size = 15 } = options;
  const { width, height } = sides(size);
  // Text is decoded already, and the mark overrules the encoding that it may name.
  const encoded = typeof file === "string" ? new TextEncoder().encode(file.replace(/^\ufeff?/, "\ufeff")) : file;
  const bytes = encoded instanceof ArrayBuffer ? new Uint8Array(encoded) : encoded;
  if (!ArrayBuffer.isView(bytes)) throw new TypeError("file must be a string, a Uint8Array or an ArrayBuffer");
  return JSON.parse(readGames(bytes, text("rule", rule), width, height, encodingOf(options))).map(recordOf);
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
  const [bytes, [warning = null]] = collecting(() => writeGames(JSON.stringify(games), format, encoding));
  return { bytes, warning };
}

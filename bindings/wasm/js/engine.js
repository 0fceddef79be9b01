// The search, the solver, the checker and the review, in a worker.

import { readMoves } from "../native/shisan.js";
import { checkOptions, fileBytes, whole } from "./arguments.js";
import { compiled } from "./core.js";
import { Position, settingOf } from "./position.js";
import { GameRecord, gameOf, recordOf } from "./records.js";
import { Runner } from "./runner.js";

/** @import * as declared from "../shisan.js" */

const LEVELS = 6;
const [SEARCH_MS, SOLVE_MS, REVIEW_MS] = [1000, 10_000, 500];

/**
 * @param {{ms?: number, nodes?: number, depth?: number}} given
 * @param {number} usualMs
 */
function limits({ ms, nodes, depth }, usualMs) {
  if (ms === undefined && nodes === undefined && depth === undefined) return { ms: usualMs };
  return {
    ms: ms === undefined || ms === Infinity ? null : whole("ms", typeof ms === "number" ? Math.floor(ms) : ms, 0),
    nodes: nodes === undefined ? null : whole("nodes", nodes, 1),
    depth: depth === undefined ? null : whole("depth", depth, 1, 200),
  };
}

/** @param {object} fields */
function inCamelCase(fields) {
  const rename = (/** @type {string} */ name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [rename(name), value]));
}

/** @type {(json: string) => declared.Report} */
function reportOf(json) {
  /** @type {Analysis} */
  const report = JSON.parse(json);
  const lines = report.lines.map(({ line, win_rate, points, plies }) => ({
    moves: line,
    score: { winRate: win_rate, points, plies },
  }));
  return { ...report, lines, bestMove: lines[0].moves[0], score: lines[0].score };
}

const randomSeed = () => Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);

export class Engine {
  #runner = new Runner(compiled);
  #megabytes;

  /** @param {{memoryMb?: number}} options */
  constructor(options = {}) {
    checkOptions(options, ["memoryMb"]);
    this.#megabytes = whole("memoryMb", options.memoryMb ?? 64, 16, 1024);
  }

  /**
   * @param {declared.Position} position
   * @param {declared.SearchOptions} options
   * @returns {Promise<declared.Report>}
   */
  async search(position, options = {}) {
    checkOptions(options, ["ms", "nodes", "depth", "lines", "level", "seed", "exclude", "signal", "onProgress"]);
    const { lines = 1, level = LEVELS, seed = randomSeed(), exclude = [], signal, onProgress } = options;
    const setting = settingOf(position);
    const excluded = typeof exclude === "string" ? readMoves(exclude, setting.width, setting.height) : [...exclude];
    const request = {
      ...limits(options, SEARCH_MS),
      lines: whole("lines", lines, 1, 1024),
      level: whole("level", level, 1, LEVELS),
      exclude: excluded.map((point) => position.label(point)),
      seed: whole("seed", seed, 0),
    };
    if (level < LEVELS && lines > 1) throw new RangeError(`level ${level} gives one line only`);
    const job = this.#job("search", setting, request);
    return reportOf(await this.#runner.run(job, (line) => onProgress?.(reportOf(line)), signal));
  }

  /**
   * @param {declared.Position} position
   * @param {declared.SolveOptions} options
   * @returns {Promise<declared.Solution>}
   */
  solve(position, options = {}) {
    return this.#askSolver("solve", position, options);
  }

  /**
   * @param {declared.Position} position
   * @param {declared.SolveOptions} options
   * @returns {Promise<declared.Defences>}
   */
  defences(position, options = {}) {
    return this.#askSolver("defences", position, options);
  }

  /**
   * @param {string | Uint8Array | ArrayBuffer} proof
   * @param {{signal?: AbortSignal}} options
   * @returns {Promise<declared.Verification>}
   */
  async verify(proof, options = {}) {
    checkOptions(options, ["signal"]);
    const job = { kind: /** @type {const} */ ("verify"), file: fileBytes("proof", proof) };
    /** @type {[string, string | null][]} */
    const checks = JSON.parse(await this.#runner.run(job, () => {}, options.signal));
    const proofs = checks.map(([game, flaw]) => ({ position: recordOf(JSON.parse(game)).position(), flaw }));
    return { valid: proofs.every(({ flaw }) => flaw === null), proofs };
  }

  /**
   * @param {declared.Position | declared.GameRecord} game
   * @param {declared.ReviewOptions} options
   * @returns {Promise<declared.Review>}
   */
  async review(game, options = {}) {
    checkOptions(options, ["ms", "nodes", "signal", "onProgress"]);
    const given = game instanceof Position ? new GameRecord(game) : game;
    if (!(given instanceof GameRecord)) throw new TypeError("game must be a Position or a GameRecord");
    const subject = gameOf(given);
    const job = this.#job("review", subject, limits(options, REVIEW_MS));
    const onLine = (/** @type {string} */ done) => options.onProgress?.(Number(done));
    const [moves, marked] = JSON.parse(await this.#runner.run(job, onLine, options.signal));
    return { moves: moves.map(inCamelCase), record: recordOf({ ...JSON.parse(marked), codePage: subject.codePage }) };
  }

  stop() {
    this.#runner.stop();
  }

  async clear() {
    await this.#runner.run({ kind: "clear", megabytes: this.#megabytes }, () => {});
  }

  close() {
    this.#runner.close();
  }

  /**
   * @param {"solve" | "defences"} kind
   * @param {declared.Position} position
   * @param {declared.SolveOptions} options
   */
  async #askSolver(kind, position, options) {
    checkOptions(options, ["ms", "nodes", "foursOnly", "signal"]);
    const request = { ...limits(options, SOLVE_MS), foursOnly: Boolean(options.foursOnly) };
    return JSON.parse(await this.#runner.run(this.#job(kind, settingOf(position), request), () => {}, options.signal));
  }

  /**
   * @param {"search" | "solve" | "defences" | "review"} kind
   * @param {object} subject
   * @param {object} request
   */
  #job(kind, subject, request) {
    return { kind, megabytes: this.#megabytes, subject: JSON.stringify(subject), request: JSON.stringify(request) };
  }
}

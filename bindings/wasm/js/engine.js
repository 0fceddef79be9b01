// The search and the solver, in a worker.

import { checkOptions, whole } from "./arguments.js";
import { compiled } from "./core.js";
import { settingOf } from "./position.js";
import { Runner } from "./runner.js";

/** @import { Position, Report, SearchOptions, Solution, SolveOptions } from "../shisan.js" */

const LEVELS = 6;
const STRENGTH_PER_LEVEL = 20;
const [SEARCH_MS, SOLVE_MS] = [1000, 10_000];

/**
 * @param {string} json
 * @returns {Report}
 */
function report(json) {
  const { lines, ...rest } = JSON.parse(json);
  for (const line of lines) {
    const { win_rate, ...score } = line.score;
    line.score = { ...score, winRate: win_rate };
  }
  return { bestMove: lines[0].moves[0], score: lines[0].score, lines, ...rest };
}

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
   * @param {Position} position
   * @param {SearchOptions} options
   */
  async search(position, options = {}) {
    checkOptions(options, ["ms", "nodes", "depth", "lines", "level", "seed", "signal", "onProgress"]);
    const { lines = 1, level = LEVELS, seed = randomSeed(), signal, onProgress } = options;
    const request = {
      ...limits(options, SEARCH_MS),
      lines: whole("lines", lines, 1, 1024),
      strength: (whole("level", level, 1, LEVELS) - 1) * STRENGTH_PER_LEVEL,
      seed: whole("seed", seed, 0),
    };
    if (level < LEVELS && lines > 1) throw new RangeError(`level ${level} gives one line only`);
    const job = this.#job("search", position, request);
    return report(await this.#runner.run(job, (line) => onProgress?.(report(line)), signal));
  }

  /**
   * @param {Position} position
   * @param {SolveOptions} options
   * @returns {Promise<Solution>}
   */
  async solve(position, options = {}) {
    checkOptions(options, ["ms", "nodes", "foursOnly", "signal"]);
    const job = this.#job("solve", position, { ...limits(options, SOLVE_MS), foursOnly: Boolean(options.foursOnly) });
    return JSON.parse(await this.#runner.run(job, () => {}, options.signal));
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
   * @param {"search" | "solve"} kind
   * @param {Position} position
   * @param {object} request
   */
  #job(kind, position, request) {
    const [setting, megabytes] = [JSON.stringify(settingOf(position)), this.#megabytes];
    return { kind, megabytes, position: setting, request: JSON.stringify(request) };
  }
}

// The page's one state, and the parts of the page that follow it.

import { newGame } from "./game.js";

const game = newGame({});

/** @type {Readonly<State>} */
export const state = {
  game,
  shown: 0,
  paused: false,
  detour: null,
  view: { width: game.width, height: game.height, stones: {}, moves: [], turn: "black", forbidden: {}, outcome: null },
  settings: { winRate: true, lines: false, heat: false, numbers: false, sound: true, theme: "system", seconds: "1" },
  connected: true,
  request: null,
  hint: null,
  analysis: null,
  heat: {},
  preview: null,
};

/** @type {(() => void)[]} */
const watchers = [];

/** @param {Partial<State>} changes */
export function update(changes) {
  Object.assign(state, changes);
  for (const watcher of watchers) watcher();
}

/**
 * Calls `react` at the first update, and at each that replaces one of the `inputs`.
 * @param {() => unknown[]} inputs
 * @param {() => void} react
 */
export function watch(inputs, react) {
  /** @type {unknown[] | undefined} */
  let seen;
  watchers.push(() => {
    const now = inputs();
    if (seen?.every((input, index) => input === now[index])) return;
    seen = now;
    react();
  });
}

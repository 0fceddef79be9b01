// The page's one state, and the parts of the page that follow it.

import { newGame, positionOf, sketchOf, starting } from "../game/game.js";

const game = newGame({});

/** @type {Readonly<State>} */
export const state = {
  ...starting(game),
  edits: 0,
  ratings: 0,
  marking: false,
  collection: null,
  doubt: null,
  view: sketchOf(positionOf(game, [])),
  settings: {
    winRate: true,
    lines: false,
    lineCount: "3",
    heat: false,
    numbers: false,
    nextMoves: true,
    bookMoves: true,
    sound: true,
    language: "",
    theme: "system",
    seconds: "1",
  },
  connected: true,
  download: null,
  pending: null,
  request: null,
  hint: null,
  finding: null,
  analysis: null,
  heat: {},
  bookInfo: null,
  bookFilter: {},
  book: null,
  bookError: "",
  preview: null,
};

/** @type {(() => void)[]} */
const watchers = [];

/** @param {Partial<State>} changes */
export function update(changes) {
  Object.assign(state, changes);
  for (const watcher of watchers) watcher();
}

/** Says that the tree has been changed in place. */
export const noteEdit = () => update({ edits: state.edits + 1 });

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

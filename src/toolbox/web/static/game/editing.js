// What the user can do to the tree: add lines, promote them, delete them and bring them back.

import { t } from "../core/language.js";
import { announce, tell } from "../core/notices.js";
import { state } from "../core/state.js";
import { change } from "./flow.js";
import { current, goingTo, stepsShown } from "./game.js";
import { madeIn } from "./main-line.js";
import { grow, lineThrough, makeFirst, siblings, startsVariation } from "./tree.js";

/**
 * Adds `moves` after `from`, and shows the first of them.
 * @param {Step} from
 * @param {string[]} moves
 */
export const addLine = (from, moves) =>
  change(() => {
    if (!state.line.includes(from) || moves.length === 0) return null;
    if (state.view.stage) {
      tell(t("line-in-opening"));
      return null;
    }
    const plays = moves.map((move) => ({ move, ...madeIn(state.game) }));
    const { steps, commit } = grow(from, plays);
    const line = lineThrough(steps[steps.length - 1]);
    return { line, shown: line.indexOf(steps[0]), paused: true, detour: null, commit };
  });

export const isInVariation = () => stepsShown(state).some(startsVariation);

/** Makes the way to the step shown the main line. */
export const promote = () =>
  change(() => {
    if (state.detour || !isInVariation()) return null;
    const commit = () => {
      stepsShown(state).forEach(makeFirst);
      announce(t("now-main-line"));
    };
    return { commit };
  });

/** Cuts off the step shown, with all that follows it. */
export const deleteFromHere = () =>
  change(() => {
    const step = current(state);
    if (state.detour || !step.parent) return null;
    const all = siblings(step);
    const index = all.indexOf(step);
    const heir = all.find((other) => other !== step);
    return {
      line: heir ? lineThrough(heir) : state.line.slice(0, state.shown),
      shown: state.shown - 1,
      paused: true,
      deleted: [...state.deleted, { step, index }],
      commit: () => all.splice(index, 1),
    };
  });

export const undelete = () =>
  change(() => {
    const last = state.deleted.at(-1);
    if (state.detour || !last) return null;
    const { step, index } = last;
    const commit = () => siblings(step).splice(index, 0, step);
    return { ...goingTo(state, step), paused: true, deleted: state.deleted.slice(0, -1), commit };
  });

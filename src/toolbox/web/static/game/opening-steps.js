// The steps of an opening rule, in a game's tree and in a record.
//
// In the tree each is a step with an action. A record lists the main line's in its property XO, and
// has nodes for them only where that cannot tell it all.

import { isOpeningRule, RENJU_OPENINGS } from "../core/choices.js";
import { descendants, hasNotes, lineThrough, newStep, nextSteps, siblings } from "./tree.js";

const TRANSCRIPT = { property: "XO", version: "1" };
/** Fifth moves are offered after this many stones. */
const BEFORE_OFFERS = 4;

/** @param {string | undefined} action */
export const isPoint = (action) => /^[a-z]+\d+$/.test(action ?? "");

/** @param {Step[]} steps */
export const actionsOf = (steps) => steps.flatMap(({ action }) => action ?? []);

/**
 * Whether the player who opened holds white after these steps.
 * @param {Step[]} steps
 */
export const isSwapped = (steps) => steps.filter(({ action }) => action === "SWAP").length % 2 === 1;

/** @type {<T>(pair: Record<Color, T>) => Record<Color, T>} */
export const swapped = ({ black, white }) => ({ black: white, white: black });

/**
 * From the colours at the start to those after these steps, or back.
 * @type {<T>(pair: Record<Color, T>, steps: Step[]) => Record<Color, T>}
 */
export const afterSwaps = (pair, steps) => (isSwapped(steps) ? swapped(pair) : pair);

/**
 * The stone that each action placed, if any; or null if the tree lacks one of them.
 * @param {Step} root
 * @param {OpeningRule} rule
 * @param {string[]} actions
 */
function stonesOf(root, rule, actions) {
  const stones = [];
  let last = root;
  for (const [index, action] of actions.entries()) {
    const [match, next] = [nextSteps(last).find(({ move }) => move === action), actions[index + 1]];
    const mayBeOffer =
      RENJU_OPENINGS.includes(rule) && last.number === BEFORE_OFFERS && actions.indexOf(action) === index;
    const isStone = isPoint(action) && !(mayBeOffer && (next ? isPoint(next) : !match));
    if (isStone && !match) return null;
    stones.push(isStone && match ? (last = match) : null);
  }
  return stones;
}

/**
 * Puts an opening's actions into a tree that has only its stones, if they fit.
 * @param {Step} root
 * @param {OpeningRule} rule
 * @param {string[]} actions
 */
export function insertActions(root, rule, actions) {
  const stones = stonesOf(root, rule, actions);
  let last = root;
  stones?.forEach((stone, index) => {
    const step = stone ?? newStep(last, { own: last.own, withEngine: last.withEngine });
    if (!stone) {
      step.children = last.children.splice(0, Infinity, step);
      for (const child of step.children) child.parent = step;
    }
    step.action = actions[index];
    last = step;
  });
  return stones !== null;
}

/**
 * The game of a record, with the opening in its tree and the players as they began. A transcript that
 * does not fit the moves is only carried along.
 * @param {Game} game its tree is changed
 * @returns {Game}
 */
export function fromTranscript(game) {
  const { root, facts, names, players } = game;
  const transcript = facts.properties?.find(([name]) => name === TRANSCRIPT.property);
  if (!transcript) return game;
  const [version, opening, ...actions] = transcript[1].trim().split(/\s+/);
  const fits =
    version === TRANSCRIPT.version &&
    isOpeningRule(opening) &&
    (descendants(root).some(({ action }) => action) || insertActions(root, opening, actions));
  if (!fits) return { ...game, opening: undefined };
  const [mainLine, properties] = [lineThrough(root), facts.properties?.filter((other) => other !== transcript)];
  return {
    ...game,
    opening,
    facts: { ...facts, properties },
    names: afterSwaps(names, mainLine),
    players: afterSwaps(players, mainLine),
  };
}

/**
 * The game as a record has it: with a transcript, and the players as its main line leaves them.
 * @param {Game} game its tree is changed
 * @returns {Game}
 */
export function toTranscript(game) {
  const { root, facts, names, players, opening } = game;
  if (!opening) return game;
  const mainLine = lineThrough(root);
  const transcript = [TRANSCRIPT.version, opening, ...actionsOf(mainLine)].join(" ");
  const recorded = {
    ...game,
    facts: {
      ...facts,
      properties: [...(facts.properties ?? []), /** @type {Pair} */ ([TRANSCRIPT.property, transcript])],
    },
    names: afterSwaps(names, mainLine),
    players: afterSwaps(players, mainLine),
  };
  const steps = descendants(root).filter(({ action }) => action);
  const isTold = (/** @type {Step} */ step) =>
    mainLine.includes(step) && (step.move || (siblings(step).length === 1 && !hasNotes(step)));
  for (const step of steps.every(isTold) ? steps : []) {
    step.action = undefined;
    if (step.move || !step.parent) continue;
    step.parent.children = step.children;
    for (const child of step.children) child.parent = step.parent;
  }
  return recorded;
}

// Which line is the game. In play it is the line played. What a file brought, what two people played
// and a game that has ended keep their place while the user tries other moves.

import { HUMAN } from "../core/choices.js";
import { lineThrough, siblings } from "./tree.js";

/**
 * What a new step notes of the game that it is made in.
 * @param {Pick<Game, "players">} game
 * @returns {Notes}
 */
export const madeIn = ({ players }) => ({
  withEngine: players.black !== HUMAN || players.white !== HUMAN || undefined,
});

/**
 * The steps of `played` that are to take the place of the first of their siblings.
 * @param {Game} game
 * @param {Step[]} played from the root on
 * @param {boolean} isOver whether they end the game
 */
export const overtaking = (game, played, isOver) =>
  played.filter((step) => {
    const [first] = siblings(step);
    if (first === step || !first?.own) return false;
    const end = lineThrough(first).at(-1)?.end;
    return end === "undone" || (first.withEngine && madeIn(game).withEngine && (isOver || end !== "over"));
  });

/**
 * Notes how the line was left. The change that it returns has the game stored.
 * @param {Pick<Kept, "game" | "line">} kept
 * @param {Notes["end"]} end
 * @returns {Change}
 */
export function noteEnd({ game, line }, end) {
  const last = line[line.length - 1];
  if (!last.own || last.end === end) return {};
  last.end = end;
  return { game: { ...game } };
}

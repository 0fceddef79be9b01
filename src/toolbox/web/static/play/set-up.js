// Placing stones freely, to make a puzzle.

import { board } from "../board/board.js";
import { announcePoint } from "../board/cursor.js";
import { ask } from "../core/api.js";
import { offerRules, offerSizes, readRule, readSize, showSize } from "../core/choices.js";
import { button, find, radios } from "../core/dom.js";
import { t } from "../core/language.js";
import { tell } from "../core/notices.js";
import { mover } from "../core/points.js";
import { reason } from "../core/problems.js";
import { state, watch } from "../core/state.js";
import { change, tryChange } from "../game/flow.js";
import { holders, newGame, positionOf, starting } from "../game/game.js";

const form = find("set-up-card", HTMLFormElement);
const [brush, turn] = [radios(form, "brush"), radios(form, "turn")];
const [rule, size] = ["set-up-rule", "set-up-size"].map((id) => find(id, HTMLSelectElement));

/** @param {(position: Position) => Partial<Position>} alter */
const edit = (alter) =>
  change(() => {
    const { detour } = state;
    return detour?.kind === "set-up"
      ? { detour: { ...detour, position: { ...detour.position, ...alter(detour.position) } } }
      : null;
  });

/**
 * A second click with the same brush takes the stone away.
 * @param {string} point
 */
export const paint = (point) =>
  edit(({ stones: { [point]: old, ...stones } }) => {
    const color = /** @type {Color | "erase"} */ (brush.value);
    const erases = color === "erase" || color === old;
    announcePoint(point, erases ? undefined : color);
    return { stones: erases ? stones : { ...stones, [point]: color } };
  });

const begin = () =>
  change(() => {
    const position = { ...positionOf(state.game, []), stones: state.view.stones, first: state.view.turn };
    return { detour: { kind: "set-up", position } };
  }).then(() => board.focus({ preventScroll: true }));

/** The game starts paused, so that an engine does not give the puzzle away. */
async function finish() {
  await tryChange(() => null);
  const position = state.detour?.position;
  if (!position) return;
  await ask("puzzle", { position });
  const [players, { unaided }] = [holders(state), state.game];
  await tryChange(() => ({ ...starting(newGame({ ...position, players, unaided, edited: true })), paused: true }));
  board.focus({ preventScroll: true });
}

/** @param {Size} to */
const resize = (to) =>
  edit((from) => {
    const moved = mover(from, to, "bottom");
    return { ...to, stones: Object.fromEntries(Object.entries(from.stones).map(([at, color]) => [moved(at), color])) };
  }).then(draw);

function draw() {
  form.hidden = state.detour?.kind !== "set-up";
  if (state.detour?.kind !== "set-up") return;
  rule.value = state.detour.position.rule;
  showSize(size, state.view);
  turn.value = state.view.turn;
  const colors = Object.values(state.view.stones);
  const black = colors.filter((color) => color === "black").length;
  find("set-up-note").textContent = t("set-up-note", { black, white: colors.length - black });
}

export function offerSetUp() {
  watch(() => [state.view], draw);
  button("set-up").onclick = begin;
  button("set-up-clear").onclick = () => edit(() => ({ stones: {} }));
  button("set-up-cancel").onclick = () => change(() => ({ detour: null }));
  offerRules(rule);
  offerSizes(size);
  form.onchange = ({ target }) => {
    const chosen = { first: /** @type {Color} */ (turn.value), rule: readRule(rule) };
    if (target === size) resize(readSize(size));
    else edit(() => chosen);
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    finish().catch((error) => tell(reason(error)));
  };
}

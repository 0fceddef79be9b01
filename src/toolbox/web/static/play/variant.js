// The game's rule, size and names: shown, and changed without loading it again.

import { offerRules, offerSizes, readRule, readSize, showSize, variantName } from "../core/choices.js";
import { button, find } from "../core/dom.js";
import { t } from "../core/language.js";
import { mover } from "../core/points.js";
import { reason } from "../core/problems.js";
import { state, watch } from "../core/state.js";
import { change, tryChange } from "../game/flow.js";
import { COLORS, newId, stepsShown } from "../game/game.js";
import { afterSwaps, isPoint } from "../game/opening-steps.js";
import { descendants, lineAlong, pack, PASS, pathOf, unpack } from "../game/tree.js";

const dialog = find("variant-dialog", HTMLDialogElement);
const [rule, size] = ["variant-rule", "variant-size"].map((id) => find(id, HTMLSelectElement));
const name = (/** @type {Color} */ color) => find(`variant-${color}`, HTMLInputElement);
const SETTLED = { rule: false, size: false };

/**
 * The game under another rule or on another board, where its review and win rates do not hold.
 * It gets an id of its own, so that the old one stays among the kept games.
 * @param {Game} game
 * @param {Variant} variant
 * @returns {Game}
 */
function converted(game, variant) {
  // Opening rules count from the centre.
  const moved = mover(game, variant, game.opening ? "centre" : game.anchor);
  /** @type {(pair: Pair) => Pair} */
  const movedPair = ([point, value]) => [moved(point), value];
  const steps = pack(descendants(game.root)).map(({ move, action, labels, symbols, ...step }) => ({
    ...step,
    move: move && move !== PASS ? moved(move) : move,
    action: action && isPoint(action) ? moved(action) : action,
    end: undefined,
    labels: labels?.map(movedPair),
    symbols: symbols?.map(movedPair),
    review: undefined,
    rate: undefined,
  }));
  const stones = Object.fromEntries(Object.entries(game.stones).map(([point, color]) => [moved(point), color]));
  return { ...game, ...variant, stones, root: unpack(steps)[0], id: newId(), edited: true };
}

/** @returns {Change} */
function chosen() {
  const names = afterSwaps({ black: name("black").value, white: name("white").value }, stepsShown(state));
  const edited = state.game.edited || COLORS.some((color) => names[color] !== state.game.names[color]);
  const game = { ...state.game, names, edited, guessed: SETTLED };
  const variant = { rule: readRule(rule), ...readSize(size) };
  if (variantName(variant) === variantName(game)) return { game };
  const other = converted(game, variant);
  return { game: other, line: lineAlong(other.root, pathOf(state.line)), deleted: [] };
}

/** @param {string} text */
const complain = (text) => Object.assign(find("variant-note"), { hidden: !text, textContent: text });

function open() {
  const { game } = state;
  rule.value = game.rule;
  showSize(size, game);
  for (const color of COLORS) name(color).value = afterSwaps(game.names, stepsShown(state))[color];
  complain("");
  dialog.showModal();
}

function draw() {
  const { game, detour } = state;
  const lacking = game.guessed.rule ? (game.guessed.size ? "both" : "rule") : game.guessed.size && "size";
  button("variant").textContent = variantName(game);
  find("opening-name").textContent = state.view.opening && t(`named-${state.view.opening}`);
  find("guess").hidden = !lacking || detour !== null;
  find("guess-note").textContent = lacking ? t(`guessed-${lacking}`, { variant: variantName(game) }) : "";
}

export function offerVariant() {
  button("variant").title = t("variant-change");
  offerRules(rule);
  offerSizes(size);
  button("variant").onclick = button("guess-change").onclick = open;
  button("guess-keep").onclick = () => change(() => ({ game: { ...state.game, guessed: SETTLED } }));
  find("variant-form").onsubmit = (event) => {
    event.preventDefault();
    tryChange(chosen).then(
      () => dialog.close(),
      (error) => complain(reason(error)),
    );
  };
  watch(() => [state.game, state.view], draw);
}

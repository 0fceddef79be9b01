// The dialog that starts a game.

import { board } from "../board/board.js";
import { ask } from "../core/api.js";
import {
  DEFAULT_LEVEL,
  HUMAN,
  levelOptions,
  offerRules,
  offerSizes,
  OPENINGS,
  readRule,
  readSize,
  RENJU_OPENINGS,
  showSize,
} from "../core/choices.js";
import { button, find, radios } from "../core/dom.js";
import { t } from "../core/language.js";
import { state } from "../core/state.js";
import { change, fail } from "../game/flow.js";
import { humans, negotiationOf, newGame, starting } from "../game/game.js";

const dialog = find("new-game-dialog", HTMLDialogElement);
const form = find("new-game-form", HTMLFormElement);
const [level, rule, size, opening] = ["level", "rule", "size", "opening"].map((id) =>
  find(`new-${id}`, HTMLSelectElement),
);
const mode = radios(form, "mode");
const chosenOpening = () => OPENINGS.find((name) => name === opening.value);

/** @param {Event} [event] */
function explain(event) {
  const name = chosenOpening();
  if (event?.target === opening && name && RENJU_OPENINGS.includes(name)) rule.value = "renju";
  level.disabled = mode.value === "humans";
  find("rule-note").textContent = `${t(`rule-${readRule(rule)}-note`)} ${name ? t(`opening-${name}-note`) : ""}`;
}

/** The dialog offers the game that is on the board again. */
function open() {
  const { game } = state;
  const seated = humans(game);
  mode.value = ["engines", seated[0], "humans"][seated.length];
  level.value = String(game.players.white || game.players.black || level.value);
  rule.value = game.rule;
  opening.value = game.opening ?? "";
  showSize(size, game);
  explain();
  dialog.showModal();
  // In a low window, the focus on Start has scrolled it.
  dialog.scrollTop = 0;
}

async function start() {
  const seat = (/** @type {Color} */ color) => ([color, "humans"].includes(mode.value) ? HUMAN : Number(level.value));
  const game = newGame({
    rule: readRule(rule),
    opening: chosenOpening(),
    ...readSize(size),
    unaided: true,
    players: { black: seat("black"), white: seat("white") },
  });
  // The board may be too small for the opening rule.
  if (game.opening) await ask("opening", negotiationOf(game, []));
  await change(() => starting(game));
  board.focus({ preventScroll: true });
}

export function offerNewGame() {
  level.append(...levelOptions());
  level.value = String(DEFAULT_LEVEL);
  offerRules(rule);
  offerSizes(size);
  opening.append(new Option(t("none"), ""), ...OPENINGS.map((name) => new Option(t(`opening-${name}`), name)));
  form.onchange = explain;
  form.onsubmit = () => void start().catch(fail);
  button("new-game").onclick = open;
}

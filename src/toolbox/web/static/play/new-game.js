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
  readSize,
  RULES,
  showSize,
} from "../core/choices.js";
import { button, find, radios } from "../core/dom.js";
import { reason, tell } from "../core/notices.js";
import { state } from "../core/state.js";
import { change } from "../game/flow.js";
import { humans, negotiationOf, newGame, starting } from "../game/game.js";

const dialog = find("new-game-dialog", HTMLDialogElement);
const form = find("new-game-form", HTMLFormElement);
const [level, rule, size, opening] = ["level", "rule", "size", "opening"].map((id) =>
  find(`new-${id}`, HTMLSelectElement),
);
const mode = radios(form, "mode");

/** @param {Event} [event] */
function explain(event) {
  if (event?.target === opening && OPENINGS[opening.value]?.hasOffers) rule.value = "renju";
  level.disabled = mode.value === "humans";
  find("rule-note").textContent = `${RULES[rule.value].note} ${OPENINGS[opening.value]?.note ?? ""}`;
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
}

async function start() {
  const seat = (/** @type {Color} */ color) => ([color, "humans"].includes(mode.value) ? HUMAN : Number(level.value));
  const game = newGame({
    rule: rule.value,
    opening: opening.value || undefined,
    ...readSize(size),
    unaided: mode.value === "humans",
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
  opening.append(
    new Option("None", ""),
    ...Object.entries(OPENINGS).map(([value, { name }]) => new Option(name, value)),
  );
  form.onchange = explain;
  form.onsubmit = () => void start().catch((error) => tell(reason(error)));
  button("new-game").onclick = open;
}

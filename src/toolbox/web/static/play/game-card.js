// Whose turn it is, who plays, and the buttons that steer the game.

import { playStoneSound, prepareSound } from "../board/sound.js";
import { HUMAN, levelOptions, playerName } from "../core/choices.js";
import { button, enable, find } from "../core/dom.js";
import { announce, capitalised, dismiss } from "../core/notices.js";
import { state, watch } from "../core/state.js";
import { pause, play, playAgain, redo, request, resume, setPlayer, swapSides, undo } from "../game/actions.js";
import {
  actorIn,
  COLORS,
  current,
  holders,
  humans,
  isEnginesTurn,
  isEngineThinking,
  opponent,
  stepsShown,
  turnFrom,
} from "../game/game.js";
import { afterSwaps } from "../game/opening-steps.js";
import { PASS } from "../game/tree.js";

/** @returns {[string, string]} a headline and its detail */
function describe() {
  const { view, line, shown, connected, request, hint } = state;
  if (!connected) return ["Shisan is not running", "Your game is kept. It goes on when shisan play is back."];
  const [you, alsoYou] = humans({ players: holders(state) });
  const isYou = (/** @type {Color} */ color) => color === you && !alsoYou;
  if (view.outcome) {
    const { winner, foul, line } = view.outcome;
    if (!winner) return ["Draw", view.moves.at(-1) === PASS ? "Both sides have passed." : "The board is full."];
    const how = foul ? `Black played a forbidden ${foul}.` : `${line.length} in a row, ${line[0]} to ${line.at(-1)}.`;
    return [`${capitalised(winner)} wins`, isYou(winner) ? `Well played! ${how}` : how];
  }
  const turn = capitalised(actorIn(view));
  if (view.stage) {
    const progress = `Step ${stepsShown(state).filter(({ action }) => action).length + 1} of the opening`;
    if (isEngineThinking(state)) return [`${turn} is thinking…`, progress];
    const isPaused = isEnginesTurn(state) && shown === line.length - 1;
    return [isYou(view.stage.actor) ? "Your turn" : isPaused ? "Paused" : `${turn}'s turn`, progress];
  }
  const [played, length] = [view.moves.length, line[line.length - 1].number];
  const looksBack = played < length;
  const afterPass = view.moves.at(-1) === PASS ? `${capitalised(opponent(view.turn))} passed · ` : "";
  const progress = afterPass + (looksBack ? `After move ${played} of ${length}` : `Move ${played + 1}`);
  if (isEngineThinking(state)) return [`${turn} is thinking…`, progress];
  const detail = hint ? `Hint: ${hint}` : request === "hint" ? "Looking for a hint…" : progress;
  if (isYou(view.turn)) return ["Your turn", `${turn} to move · ${detail}`];
  return [isEnginesTurn(state) && !looksBack ? "Paused" : `${turn} to move`, detail];
}

/** @returns {[string, () => void] | null} the label and action of the button beside the status */
function nextStep() {
  if (!state.connected) return null;
  if (state.view.outcome) return ["Play again", playAgain];
  if (isEngineThinking(state)) return humans(state.game).length === 0 ? ["Pause", pause] : null;
  if (!isEnginesTurn(state)) return null;
  return [current(state).children.length > 0 ? "Play from here" : "Resume", resume];
}

function draw() {
  const { game, view, detour } = state;
  const [status, detail] = describe();
  find("game-card").hidden = detour !== null;
  find("status").textContent = status;
  find("status").classList.toggle("thinking", state.connected && isEngineThinking(state));
  find("detail").textContent = detail;
  const step = nextStep();
  Object.assign(button("proceed"), { hidden: !step, textContent: step?.[0], onclick: step?.[1] });
  const [names, players] = [afterSwaps(game.names, stepsShown(state)), holders(state)];
  for (const color of COLORS) {
    find(`${color}-seat`).classList.toggle("to-move", !view.outcome && actorIn(view) === color);
    find(`${color}-name`).textContent = names[color] || capitalised(color);
    find(`${color}-player`, HTMLSelectElement).value = String(players[color]);
  }
  const goesOn = !detour && !view.outcome;
  enable("undo", !detour && turnFrom(state, -1) !== undefined);
  enable("redo", !detour && turnFrom(state, 1) !== undefined);
  enable("hint", goesOn && !view.stage && !isEngineThinking(state));
  enable("swap", goesOn && game.players.black !== game.players.white);
  enable("pass", goesOn && !view.stage && !isEngineThinking(state));
  button("pass").hidden = game.rule !== "renju";
}

/** @type {View | null} */
let narrated = null;

/** Makes the change of position heard. */
function narrate() {
  const { view, settings, detour } = state;
  const last = view.moves.at(-1);
  const isNext = last !== undefined && narrated?.moves.join() === view.moves.slice(0, -1).join();
  narrated = view;
  if (isNext && !view.fault) dismiss();
  if (isNext && last !== PASS && settings.sound) playStoneSound();
  const move = isNext ? `${capitalised(opponent(view.turn))} ${last === PASS ? "passes" : `plays ${last}`}. ` : "";
  const [status, detail] = describe();
  if (!detour) announce(`${move}${status}${isNext && !view.outcome ? "" : `. ${detail}`}`);
  else if (isNext) announce(move);
}

export function showGameCard() {
  for (const color of COLORS) {
    const select = find(`${color}-player`, HTMLSelectElement);
    select.append(new Option(playerName(HUMAN), String(HUMAN)), ...levelOptions());
    select.onchange = () => {
      setPlayer(color, Number(select.value)).then(draw);
    };
  }
  button("undo").onclick = undo;
  button("redo").onclick = redo;
  button("hint").onclick = () => request("hint");
  button("pass").onclick = () => play(PASS);
  button("swap").onclick = swapSides;
  // After a click beside the board there is time to spare before the next stone.
  addEventListener(
    "click",
    ({ target }) => target !== find("board", SVGSVGElement) && state.settings.sound && prepareSound(),
  );
  watch(() => [state.view, state.connected, state.request, state.hint], draw);
  watch(() => [state.view, state.connected], narrate);
  watch(
    () => [state.hint],
    () => state.hint && announce(`Hint: ${state.hint}`),
  );
}

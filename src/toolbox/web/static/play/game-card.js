// Whose turn it is, who plays, and the buttons that steer the game.

import { playStoneSound, prepareSound } from "../board/sound.js";
import { foulWords, HUMAN, levelOptions, playerName } from "../core/choices.js";
import { button, enable, find } from "../core/dom.js";
import { t } from "../core/language.js";
import { announce, dismissAfterMove, tell } from "../core/notices.js";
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
  yourColor,
} from "../game/game.js";
import { actionsOf, afterSwaps, isSwapped } from "../game/opening-steps.js";
import { PASS } from "../game/tree.js";
import { percent } from "../study/analysis.js";

/**
 * @param {Ending} outcome
 * @returns {[string, string]}
 */
function describeEnd({ winner, foul, line }) {
  if (!winner) return [t("draw"), state.view.moves.at(-1) === PASS ? t("both-passed") : t("board-full")];
  const you = yourColor(state);
  const how = foul
    ? t("played-foul", foulWords(foul))
    : t("in-a-row", { count: line.length, from: line[0], to: line.at(-1) });
  return [you ? t(you === winner ? "you-win" : "you-lose") : t("side-wins", { color: winner }), how];
}

/** @returns {[string, string]} a headline and its detail */
function describe() {
  const { view, line, shown, connected, download, request, hint } = state;
  if (download?.fault === "browser") return [t("old-browser"), t("old-browser-note")];
  if (download?.fault) return [t("download-failed"), t("download-again", { percent: percent(download.share) })];
  if (download) return [t("downloading"), percent(download.share)];
  if (!connected) return [t("not-running"), t("not-running-note")];
  if (view.outcome) return describeEnd(view.outcome);
  const [color, isYours] = [actorIn(view), actorIn(view) === yourColor(state)];
  if (view.stage) {
    const progress = t("opening-progress", { number: actionsOf(stepsShown(state)).length + 1 });
    if (isEngineThinking(state)) return [t("side-thinks", { color }), progress];
    const isPaused = isEnginesTurn(state) && shown === line.length - 1;
    return [isYours ? t("your-turn") : isPaused ? t("paused") : t("sides-turn", { color }), progress];
  }
  const [played, length] = [view.moves.length, line[line.length - 1].number];
  const looksBack = played < length;
  const afterPass = view.moves.at(-1) === PASS ? `${t("side-passed", { color: opponent(color) })} · ` : "";
  const progress =
    afterPass + (looksBack ? t("after-move", { played, length }) : t("move-number", { number: played + 1 }));
  if (isEngineThinking(state)) return [t("side-thinks", { color }), progress];
  const detail = hint ? t("hint-is", { point: hint }) : request === "hint" ? t("hint-coming") : progress;
  if (isYours) return [t("your-turn"), `${t("side-to-move", { color })} · ${detail}`];
  return [isEnginesTurn(state) && !looksBack ? t("paused") : t("side-to-move", { color }), detail];
}

/** @returns {[string, () => void] | null} the label and action of the button beside the status */
function nextStep() {
  if (!state.connected || state.download) return null;
  if (state.view.outcome) return [t("play-again"), () => playAgain(0)];
  if (isEngineThinking(state)) return humans(state.game).length === 0 ? [t("pause"), pause] : null;
  if (!isEnginesTurn(state)) return null;
  return [t(current(state).children.length > 0 ? "play-from-here" : "resume"), resume];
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
    find(`${color}-name`).textContent = names[color] || t(color);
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
  if (state.download) return announce(describe()[0]);
  const last = view.moves.at(-1);
  const isNext = last !== undefined && narrated?.moves.join() === view.moves.slice(0, -1).join();
  narrated = view;
  if (isNext && !view.fault) dismissAfterMove();
  if (isNext && last !== PASS && settings.sound) playStoneSound();
  const mover = { color: opponent(view.turn), point: last };
  const move = isNext ? `${t(last === PASS ? "side-passes" : "side-plays", mover)} ` : "";
  const [status, detail] = describe();
  if (!detour) announce(`${move}${status}${isNext && !view.outcome ? "" : `. ${detail}`}`);
  else if (isNext) announce(move);
}

/** The game and its colours when they were last looked at. */
let seated = { id: 0, isSwapped: false };

function tellOfSwap() {
  const you = yourColor(state);
  tell(you ? t("swapped-you", { color: you }) : t("swapped"), true);
}

/** An opening's card is gone by the time that its last swap has been made. */
function noticeSwap() {
  const [before, now] = [seated, { id: state.game.id, isSwapped: isSwapped(stepsShown(state)) }];
  seated = now;
  if (now.id === before.id && now.isSwapped !== before.isSwapped && !state.paused) tellOfSwap();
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
  button("swap").onclick = () => swapSides().then(() => state.connected && tellOfSwap());
  // After a click beside the board there is time to spare before the next stone.
  addEventListener(
    "click",
    ({ target }) => target !== find("board", SVGSVGElement) && state.settings.sound && prepareSound(),
  );
  watch(() => [state.view, state.connected, state.download, state.request, state.hint], draw);
  watch(() => [state.view, state.connected, state.download?.fault], narrate);
  watch(() => [state.view], noticeSwap);
  watch(
    () => [state.hint],
    () => state.hint && announce(t("hint-is", { point: state.hint })),
  );
}

// The part of the game's card that guides the players through an opening rule.

import { find, html } from "../core/dom.js";
import { dotted, t } from "../core/language.js";
import { announce } from "../core/notices.js";
import { state, watch } from "../core/state.js";
import { play } from "../game/actions.js";
import { current, isEngineThinking, opponent, yourColor } from "../game/game.js";

/**
 * @param {string} choice
 * @param {Stage} stage
 */
function choiceName(choice, { actor, choices }) {
  if (choice === "SWAP") return t("choice-take", { color: opponent(actor) });
  if (choice === "STAY") return t("choice-keep", { color: actor });
  if (choice === "ADD") return t("choice-add");
  return choices.includes("SWAP") ? t("choice-offer", { count: Number(choice) }) : choice;
}

/**
 * What the board does not show of the steps so far.
 * @param {string | undefined} last
 * @param {Stage} stage
 */
function news(last, { fifths }) {
  const choice = last === "SWAP" ? t("swapped") : last === "STAY" ? t("stayed") : last === "ADD" && t("added");
  return [choice, fifths && t("fifths-due", { count: fifths })].filter(Boolean).join(" ");
}

/** @param {Stage} stage */
function demandOf({ demand, offers, fifths }) {
  const { moves, turn } = state.view;
  const values = { ...demand, number: moves.length + 1, color: turn, offer: offers.length + 1, count: fifths };
  return t(`demand-${demand.step}`, values);
}

function draw() {
  const { game, view, connected } = state;
  const { stage } = view;
  find("opening").hidden = !stage || !connected;
  if (!stage || !game.opening) return find("opening-demand").replaceChildren();
  const [isEngines, you] = [isEngineThinking(state), yourColor(state)];
  const demand = isEngines ? t("engines-step", { demand: demandOf(stage) }) : demandOf(stage);
  const last = news(current(state).action, stage);
  const name = view.opening && t(`named-${view.opening}`);
  find("opening-title").textContent = dotted(t(`opening-${game.opening}`), name);
  find("opening-seats").textContent = you
    ? t("you-hold", { color: you })
    : t("opener-holds", { color: stage.swapped ? "white" : "black" });
  find("opening-demand").textContent = demand;
  find("opening-last").textContent = last;
  const hadFocus = find("opening-choices").contains(document.activeElement);
  find("opening-choices").replaceChildren(
    ...(isEngines ? [] : stage.choices).map((choice) =>
      Object.assign(html("button", {}, choiceName(choice, stage)), { onclick: () => play(choice) }),
    ),
  );
  if (hadFocus) find("board", SVGSVGElement).focus({ preventScroll: true });
  announce(`${last} ${demand}`);
}

export const offerNegotiation = () => watch(() => [state.view, state.connected], draw);

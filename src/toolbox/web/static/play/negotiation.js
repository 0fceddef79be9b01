// The part of the game's card that guides the players through an opening rule.

import { OPENINGS } from "../core/choices.js";
import { find, html } from "../core/dom.js";
import { announce, capitalised } from "../core/notices.js";
import { state, watch } from "../core/state.js";
import { play } from "../game/actions.js";
import { current, holders, humans, isEngineThinking, opponent } from "../game/game.js";

/**
 * @param {string} choice
 * @param {Stage} stage
 */
function choiceName(choice, { actor, choices }) {
  const names = { SWAP: `Take ${opponent(actor)}`, STAY: `Keep ${actor}`, ADD: "Add two stones" };
  return Reflect.get(names, choice) ?? (choices.includes("SWAP") ? `Offer ${choice} fifths` : choice);
}

/**
 * What the board does not show of the steps so far.
 * @param {string | undefined} last
 * @param {Stage} stage
 */
function news(last, { fifths }) {
  const choices = { SWAP: "The colours were swapped.", STAY: "The colours stay.", ADD: "Two stones are added." };
  return [Reflect.get(choices, last ?? ""), fifths && `Fifth moves to offer: ${fifths}.`].filter(Boolean).join(" ");
}

function draw() {
  const { game, view } = state;
  const { stage } = view;
  find("opening").hidden = !stage;
  if (!stage) return find("opening-demand").replaceChildren();
  const isEngines = isEngineThinking(state);
  const [you] = humans(game).length === 1 ? humans({ players: holders(state) }) : [];
  const demand = isEngines ? `It is to ${stage.demand}.` : `${capitalised(stage.demand)}.`;
  const last = news(current(state).action, stage);
  find("opening-title").textContent = [OPENINGS[game.opening ?? ""].name, view.opening].filter(Boolean).join(" · ");
  find("opening-seats").textContent = you ? `You hold ${you}` : `The opener holds ${stage.swapped ? "white" : "black"}`;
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

export const offerNegotiation = () => watch(() => [state.view], draw);

// The card that guides the players through an opening rule.

import { HUMAN, OPENINGS } from "./choices.js";
import { button, enable, find, html } from "./dom.js";
import { change } from "./flow.js";
import { holders, humans, isEnginesTurn, opponent } from "./game.js";
import { announce, capitalised } from "./messages.js";
import { state, watch } from "./state.js";

/**
 * Takes a person's step. The server names the cause if it is illegal.
 * @param {string} action
 */
export const act = (action) =>
  change(() => {
    const { detour } = state;
    if (detour?.kind !== "opening" || isEnginesTurn(state)) return null;
    const { actions, marks } = detour;
    return { detour: { ...detour, actions: [...actions, action], marks: [...marks, actions.length] } };
  });

const takeBack = () =>
  change(() => {
    const { detour } = state;
    if (detour?.kind !== "opening" || detour.marks.length === 0) return null;
    const { actions, marks } = detour;
    return { detour: { ...detour, actions: actions.slice(0, marks.at(-1)), marks: marks.slice(0, -1) } };
  });

/**
 * @param {string} choice
 * @param {Color} actor
 * @param {string[]} choices
 */
function choiceName(choice, actor, choices) {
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
  const { game, view, detour } = state;
  const { stage } = view;
  find("opening-card").hidden = detour?.kind !== "opening";
  if (detour?.kind !== "opening" || !stage?.actor) return;
  const [actor, isEngines] = [stage.actor, isEnginesTurn(state)];
  const [you] = humans(game).length === 1 ? humans({ players: holders(state) }) : [];
  const who = isEngines ? `${capitalised(actor)} is thinking…` : you ? "Your turn" : `${capitalised(actor)}'s turn`;
  const opener = holders(state)[actor] === HUMAN ? `The opener holds ${stage.swapped ? "white" : "black"}` : "";
  const demand = isEngines ? `It is to ${stage.demand}.` : `${capitalised(stage.demand)}.`;
  find("opening-title").textContent = [OPENINGS[game.opening ?? ""].name, view.opening].filter(Boolean).join(" · ");
  find("opening-seats").textContent = you ? `You hold ${you}` : opener;
  find("opening-actor").textContent = who;
  find("opening-actor").classList.toggle("thinking", isEngines);
  find("opening-demand").textContent = demand;
  find("opening-last").textContent = news(detour.actions.at(-1), stage);
  const hadFocus = find("opening-choices").contains(document.activeElement);
  find("opening-choices").replaceChildren(
    ...(isEngines ? [] : stage.choices).map((choice) =>
      Object.assign(html("button", {}, choiceName(choice, actor, stage.choices)), { onclick: () => act(choice) }),
    ),
  );
  if (hadFocus) find("board", SVGSVGElement).focus({ preventScroll: true });
  enable("opening-back", detour.marks.length > 0);
  announce(`${find("opening-last").textContent} ${who}. ${demand}`);
}

export function offerNegotiation() {
  button("opening-back").onclick = takeBack;
  watch(() => [state.view], draw);
}

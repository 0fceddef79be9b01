// Black's win rate through the game. A click or a drag goes to that move.

import { show } from "./actions.js";
import { percent } from "./analysis.js";
import { find, svg } from "./dom.js";
import { state, watch } from "./state.js";

/** A young game does not stretch over the whole width. */
const SHORTEST_AXIS = 16;

const graph = find("graph");
const axis = () => Math.max(state.game.moves.length, SHORTEST_AXIS);

/** @param {number} count */
export const xOf = (count) => (100 * count) / axis();

function draw() {
  const { game, shown } = state;
  const known = Object.entries(game.rates).map(([count, rate]) => [xOf(Number(count)), 100 * (1 - rate)]);
  const [left, right] = [known[0]?.[0] ?? 0, known.at(-1)?.[0] ?? 0];
  find("graph-plot", SVGSVGElement).replaceChildren(
    svg("polygon", { class: "white", points: [left, 0, known, right, 0].flat(2).join(" ") }),
    svg("polygon", { class: "black", points: [left, 100, known, right, 100].flat(2).join(" ") }),
    svg("path", { class: "even", d: "M0 50H100" }),
    svg("path", { class: "now", d: `M${xOf(shown)} 0V100` }),
  );
  graph.ariaValueMax = String(game.moves.length);
  graph.ariaValueNow = String(shown);
  graph.ariaValueText = `move ${shown}${shown in game.rates ? `, black ${percent(game.rates[shown])}` : ""}`;
}

/** @param {MouseEvent} event */
function goTo({ clientX }) {
  const { left, width } = graph.getBoundingClientRect();
  const count = Math.round((axis() * (clientX - left)) / width);
  show(() => Math.max(0, Math.min(count, state.game.moves.length)));
}

export function showGraph() {
  watch(() => [state.game, state.shown], draw);
  graph.onclick = goTo;
  graph.onpointermove = (event) => event.buttons === 1 && goTo(event);
}

// Black's win rate through the game. A click or a drag goes to that move.

import { find, svg } from "../core/dom.js";
import { t } from "../core/language.js";
import { state, watch } from "../core/state.js";
import { show } from "../game/actions.js";
import { current, rateAfter } from "../game/game.js";
import { percent } from "./analysis.js";

/** A young game does not stretch over the whole width. */
const SHORTEST_AXIS = 16;

const graph = find("graph");
const axis = () => Math.max(state.line.length - 1, SHORTEST_AXIS);

/** @param {number} index a step's place in the line */
export const xOf = (index) => (100 * index) / axis();

function draw() {
  const { game, line, shown } = state;
  const rates = line.map((step) => rateAfter(game, step));
  const known = rates.flatMap((rate, index) => (rate === undefined ? [] : [[xOf(index), 100 * (1 - rate)]]));
  const [left, right] = [known[0]?.[0] ?? 0, known.at(-1)?.[0] ?? 0];
  find("graph-plot", SVGSVGElement).replaceChildren(
    svg("polygon", { class: "white", points: [left, 0, known, right, 0].flat(2).join(" ") }),
    svg("polygon", { class: "black", points: [left, 100, known, right, 100].flat(2).join(" ") }),
    svg("path", { class: "even", d: "M0 50H100" }),
    svg("path", { class: "now", d: `M${xOf(shown)} 0V100` }),
  );
  graph.ariaValueMax = String(line.length - 1);
  graph.ariaValueNow = String(shown);
  const rate = rates[shown];
  graph.ariaValueText =
    t("move-number", current(state)) + (rate === undefined ? "" : `, ${t("black")} ${percent(rate)}`);
}

/** @param {MouseEvent} event */
function goTo({ clientX }) {
  const { left, width } = graph.getBoundingClientRect();
  const index = Math.round((axis() * (clientX - left)) / width);
  show(() => state.line[Math.max(0, Math.min(index, state.line.length - 1))]);
}

export function showGraph() {
  watch(() => [state.view, state.edits, state.ratings], draw);
  graph.onclick = goTo;
  graph.onpointermove = (event) => event.buttons === 1 && goTo(event);
}

// The win-rate bar, the best lines and the heat map's legend.

import { find, html } from "./dom.js";
import { blacksRate, opponent } from "./game.js";
import { capitalised } from "./messages.js";
import { state, update, watch } from "./state.js";
import { LINES } from "./thinker.js";

/** @param {number} rate */
export const percent = (rate) => `${Math.round(100 * rate)}%`;

/**
 * A forced result, counted in the winner's moves.
 * @param {number} plies
 */
const inMoves = (plies) => `in ${Math.ceil(plies / 2)}`;

function drawRate() {
  const { settings, detour, game, shown, analysis, view } = state;
  const bar = find("bar");
  find("learn-card").hidden = detour !== null;
  find("rate-view").hidden = !settings.winRate && game.reviewed === 0;
  bar.classList.toggle("off", !settings.winRate || detour !== null);
  find("heat-legend").hidden = !settings.heat;
  find("heat-title").textContent = `${capitalised(view.turn)}'s win rate by point`;
  // Until the new position has a rate, the last one stays, so that nothing flickers.
  if (!(shown in game.rates)) return;
  const best = analysis?.lines[0];
  const rate = best ? blacksRate(view.turn, best.rate) : game.rates[shown];
  bar.style.setProperty("--rate", percent(rate));
  bar.ariaValueNow = String(Math.round(100 * rate));
  find("rate").textContent = best?.plies
    ? `${capitalised(best.rate > 0.5 ? view.turn : opponent(view.turn))} can win ${inMoves(best.plies)}`
    : `Black ${percent(rate)} · White ${100 - Math.round(100 * rate)}%`;
  find("depth").textContent = analysis?.depth ? `depth ${analysis.depth}` : "";
}

/**
 * A row that previews its line on the board. Rows are kept, so that an update takes no focus away.
 * @param {number} index
 */
function lineRow(index) {
  const [score, move, rest] = [html("span"), html("b"), html("span", { class: "muted" })];
  const row = html("button", { class: "quiet" }, score, move, rest);
  const item = html("li", {}, row);
  row.onpointerenter = row.onfocus = row.onclick = () => update({ preview: index });
  row.onpointerleave = row.onblur = () => update({ preview: null });
  watch(
    () => [state.analysis],
    () => {
      const line = state.analysis?.lines[index];
      item.hidden = !line;
      if (!line) return;
      const { rate, plies, moves } = line;
      score.className = `score ${state.view.turn}`;
      score.textContent = plies ? `${rate > 0.5 ? "win" : "loss"} ${inMoves(plies)}` : percent(rate);
      move.textContent = moves[0];
      rest.textContent = moves.slice(1).join(" ");
    },
  );
  return item;
}

export function showAnalysis() {
  const list = find("lines");
  list.append(...Array.from({ length: LINES }, (_, index) => lineRow(index)));
  watch(
    () => [state.settings, state.view],
    () => (list.hidden = !state.settings.lines || state.view.outcome !== null),
  );
  watch(() => [state.settings, state.view, state.game.rates, state.analysis], drawRate);
}

// The win-rate bar, the best lines and the heat map's legend.

import { find, html, iconButton } from "../core/dom.js";
import { t } from "../core/language.js";
import { state, update, watch } from "../core/state.js";
import { addLine } from "../game/editing.js";
import { aids, blacksRate, current, opponent, rateAfter } from "../game/game.js";

const MOST_LINES = 10;

/** @param {number} rate */
export const percent = (rate) => `${Math.round(100 * rate)}%`;

/**
 * The length of a forced result, in the winner's moves.
 * @param {number} plies
 */
const movesIn = (plies) => Math.ceil(Math.abs(plies) / 2);

function drawRate() {
  const { detour, game, line, analysis, view } = state;
  const { winRate, heat } = aids(state);
  const bar = find("bar");
  find("learn-card").hidden = detour !== null;
  find("rate-view").hidden = !winRate && !line.some(({ review }) => review);
  bar.classList.toggle("off", !winRate || detour !== null);
  find("heat-legend").hidden = !heat;
  find("heat-title").textContent = t("heat-title", { color: view.turn });
  const best = analysis?.lines[0];
  const rate = best ? blacksRate(view.turn, best.win_rate) : rateAfter(game, current(state));
  // Until the new position has a rate, the last one stays, so that nothing flickers.
  if (rate === undefined) return;
  bar.style.setProperty("--rate", percent(rate));
  bar.ariaValueNow = String(Math.round(100 * rate));
  find("rate").textContent = best?.plies
    ? t("can-win", { color: best.plies > 0 ? view.turn : opponent(view.turn), count: movesIn(best.plies) })
    : `${t("black")} ${percent(rate)} · ${t("white")} ${100 - Math.round(100 * rate)}%`;
  find("depth").textContent = analysis?.depth ? t("depth", analysis) : "";
}

/**
 * @param {HTMLElement} row
 * @param {State["preview"]} preview the line to draw over the board while the user points at it
 */
export function previewOnPointing(row, preview) {
  row.onpointerenter = row.onfocus = row.onclick = () => update({ preview });
  row.onpointerleave = row.onblur = () => update({ preview: null });
}

/**
 * A row that previews its line on the board. Rows are kept, so that an update takes no focus away.
 * @param {number} index
 */
function lineRow(index) {
  const [score, move, rest] = [html("span"), html("b"), html("span", { class: "muted" })];
  const row = html("button", { class: "quiet" }, score, move, rest);
  const add = iconButton("add", t("add-variation"));
  add.onclick = () => addLine(current(state), state.analysis?.lines[index]?.line ?? []);
  const item = html("li", { class: "line" }, row, add);
  previewOnPointing(row, index);
  watch(
    () => [state.analysis],
    () => {
      const line = state.analysis?.lines[index];
      item.hidden = !line;
      if (!line) return;
      const { win_rate, plies, line: moves } = line;
      score.className = `score ${state.view.turn}`;
      score.textContent = plies ? t(plies > 0 ? "win-in" : "loss-in", { count: movesIn(plies) }) : percent(win_rate);
      move.textContent = moves[0];
      rest.textContent = moves.slice(1).join(" ");
    },
  );
  return item;
}

export function showAnalysis() {
  const list = find("lines");
  list.append(...Array.from({ length: MOST_LINES }, (_, index) => lineRow(index)));
  watch(
    () => [state.settings, state.view],
    () => {
      list.hidden = !aids(state).lines || state.view.outcome !== null;
      list.style.setProperty("--count", state.settings.lineCount);
    },
  );
  watch(() => [state.settings, state.view, state.edits, state.ratings, state.analysis], drawRate);
}

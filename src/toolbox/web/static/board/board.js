// Draws the board and all that stands on it.

import { pointText } from "../book/words.js";
import { find, svg } from "../core/dom.js";
import { t } from "../core/language.js";
import { columnName, placeOf } from "../core/points.js";
import { state, watch } from "../core/state.js";
import { aids, current, mistakeAtHand, opponent } from "../game/game.js";
import { nextSteps, PASS } from "../game/tree.js";

const RADIUS = 0.465;
const PREVIEW_MOVES = 12;
const CROSS = "M-.2-.2l.4 .4m0-.4l-.4 .4";
/** @type {Record<string, string>} */
const SYMBOLS = {
  circle: "M-.25 0a.25 .25 0 1 0 .5 0a.25 .25 0 1 0-.5 0",
  square: "M-.22-.22h.44v.44h-.44z",
  triangle: "M0-.29l.26 .45h-.52z",
  cross: CROSS,
};
/** A label of more letters than this is set smaller, and one of more than `most` is cut. */
const LABEL_LETTERS = { full: 2, most: 8 };
/** Around the outer lines; the wider margin, left and below, holds the coordinates. */
const MARGIN = { narrow: 0.75, wide: 1.15 };
/** On the heat map, a point that gives up this share of the best win rate turns from green to red. */
const HEAT_RANGE = 0.25;

export const board = find("board", SVGSVGElement);

/**
 * A group whose origin is `point`.
 * @param {string} point
 * @param {string} kind
 * @param {SVGElement[]} shapes
 */
export function at(point, kind, ...shapes) {
  const { x, y } = placeOf(state.view, point);
  return svg("g", { class: kind, "data-point": point, transform: `translate(${x} ${y})` }, ...shapes);
}

export const face = () => svg("circle", { class: "face", r: RADIUS });

/**
 * Browsers set tiny fonts badly, so text is set large and scaled down.
 * @param {string | number} label
 */
const text = (label, kind = String(label).length > 2 ? "long" : "", x = 0, y = 0) =>
  svg("text", { class: kind, transform: `translate(${x} ${y}) scale(.01)` }, String(label));

/**
 * Adds a layer above the others, and draws it again when one of its inputs changes.
 * @param {() => unknown[]} inputs
 * @param {() => SVGElement[]} draw
 */
function layer(inputs, draw) {
  const group = board.appendChild(svg("g", { "aria-hidden": true }));
  watch(inputs, () => group.replaceChildren(...draw()));
}

/** @param {number} length */
function starLines(length) {
  const inset = length < 13 ? 2 : 3;
  return length < 9 ? [] : [inset, length - 1 - inset];
}

function drawGrid() {
  const { width, height } = state.view;
  const [right, bottom] = [width - 1, height - 1];
  const { narrow, wide } = MARGIN;
  document.getElementById("first-grid")?.remove();
  board.setAttribute("viewBox", `${-wide} ${-narrow} ${right + narrow + wide} ${bottom + narrow + wide}`);
  const [columns, rows] = [[...Array(width).keys()], [...Array(height).keys()]];
  const stars = starLines(width).flatMap((cx) => starLines(height).map((cy) => ({ cx, cy })));
  if (width % 2 === 1 && height % 2 === 1) stars.push({ cx: right / 2, cy: bottom / 2 });
  const lines = [...columns.map((x) => `M${x} 0V${bottom}`), ...rows.map((y) => `M0 ${y}H${right}`)];
  return [
    svg("path", { class: "grid", d: lines.join("") }),
    svg("rect", { class: "grid frame", width: right, height: bottom }),
    ...stars.map((star) => svg("circle", { class: "star", r: 0.085, ...star })),
    ...columns.map((x) => text(columnName(x), "coordinate", x, bottom + 0.75)),
    ...rows.map((y) => text(height - y, "coordinate", -0.78, y)),
  ];
}

function drawHeat() {
  const best = Math.max(...Object.values(state.heat).map(({ win_rate }) => win_rate));
  const longest = Math.max(...Object.values(state.heat).map(({ plies }) => Math.abs(plies ?? 0)));
  return Object.entries(state.heat).map(([point, { win_rate: rate, plies }]) => {
    // When every move loses, the best is the one that resists longest.
    const share = best > 0 ? rate / best : Math.abs(plies ?? 0) / (longest || 1);
    const merit = 1 - (1 - share) / HEAT_RANGE;
    const cell = at(point, "heat", svg("rect", { x: -0.46, y: -0.46, width: 0.92, height: 0.92, rx: 0.14 }));
    cell.classList.toggle("poor", merit < 0);
    cell.classList.toggle("strong", merit > 0.85);
    cell.style.setProperty("--weight", String(merit < 0 ? 0.35 * (1 - share / (1 - HEAT_RANGE)) : merit ** 2));
    cell.append(text(plies === null ? Math.round(100 * rate) : rate > 0.5 ? t("point-win") : "–"));
    return cell;
  });
}

function drawStones() {
  const { stones, moves, outcome } = state.view;
  // The moves of a proof or a puzzle are always numbered, from its start.
  const { detour } = state;
  const skipped =
    detour?.kind === "puzzle" ? detour.exercise.position.moves.length : detour ? current(state).number : 0;
  const numbered = detour !== null || state.view.stage !== null || (state.settings.numbers && state.preview === null);
  const written = new Set(writings().map(([point]) => point));
  return Object.entries(stones).map(([point, color]) => {
    const stone = at(
      point,
      `stone ${color}`,
      svg("circle", { class: "shadow", cx: 0.025, cy: 0.05, r: RADIUS }),
      face(),
    );
    const number = moves.indexOf(point) + 1 - skipped;
    const hasNumber = numbered && number > 0 && !written.has(point);
    if (hasNumber) stone.append(text(number));
    if (outcome?.line.includes(point)) stone.append(svg("circle", { class: "five-ring", r: RADIUS }));
    if (point === moves.at(-1)) {
      stone.classList.add("last");
      stone.append(
        svg(
          "circle",
          hasNumber || written.has(point) ? { class: "last-ring", r: 0.37 } : { class: "last-dot", r: 0.13 },
        ),
      );
    }
    return stone;
  });
}

const drawForbidden = () =>
  Object.keys(state.view.forbidden).map((point) => at(point, "forbidden", svg("path", { d: CROSS })));

/** The labels and marks of the position shown. */
function writings() {
  const { labels = [], symbols = [] } = current(state);
  return state.detour ? [] : [...labels, ...symbols];
}

/** The recorded moves from here. A mistake among them is ringed even if the user wants no others. */
function drawNextMoves() {
  const { detour, preview, settings, view, line } = state;
  if (detour || preview !== null) return [];
  const labelled = new Set(writings().map(([point]) => point));
  return nextSteps(current(state)).flatMap((step) => {
    const fault = step.review?.mark?.fault ?? "";
    if (!step.move || step.move === PASS || !(settings.nextMoves || fault)) return [];
    const kind = `next ${view.turn} ${fault} ${line.includes(step) ? "followed" : ""}`;
    return at(step.move, kind, svg("circle", { r: fault || labelled.has(step.move) ? 0.36 : 0.19 }));
  });
}

/** @param {string} label */
function labelText(label) {
  const letters = [...label];
  const shape = text(letters.slice(0, LABEL_LETTERS.most).join(""), "");
  const count = Math.min(letters.length, LABEL_LETTERS.most);
  shape.style.fontSize = `${count > LABEL_LETTERS.full ? Math.max(20, 125 / count - 6) : 44}px`;
  return shape;
}

function drawWritings() {
  if (state.detour || state.preview !== null) return [];
  const { labels = [], symbols = [] } = current(state);
  const { stones, turn } = state.view;
  const next = new Set(state.settings.nextMoves ? nextSteps(current(state)).map(({ move }) => move) : []);
  const ground = (/** @type {string} */ point) => `on-${stones[point] ?? (next.has(point) ? turn : "wood")}`;
  return [
    ...symbols.map(([point, symbol]) =>
      at(point, `symbol ${symbol} ${ground(point)}`, svg("path", { d: SYMBOLS[symbol] })),
    ),
    ...labels.map(([point, label]) => at(point, `label ${ground(point)}`, labelText(label))),
  ];
}

function drawAdvice() {
  const { preview, analysis, hint, view } = state;
  const previewed = preview === "better" ? mistakeAtHand(state)?.mark.line : analysis?.lines[preview ?? -1]?.line;
  if (previewed) {
    const colors = [view.turn, opponent(view.turn)];
    return previewed
      .slice(0, PREVIEW_MOVES)
      .map((point, index) => at(point, `preview ${colors[index % 2]}`, face(), text(index + 1)));
  }
  const lines = aids(state).lines && !aids(state).heat ? (analysis?.lines ?? []) : [];
  const marks = lines.map(({ move, win_rate }, index) =>
    at(
      move,
      index === 0 ? "candidate best" : "candidate",
      svg("circle", { r: 0.36 }),
      text(Math.round(100 * win_rate)),
    ),
  );
  return hint ? [...marks, at(hint, "hint", svg("circle", { r: 0.42 }))] : marks;
}

function drawBetterMove() {
  const mistake = mistakeAtHand(state);
  if (!mistake?.isAhead || state.preview !== null) return [];
  const tick = svg("path", { d: "M-.18 0l.13 .14l.24-.28" });
  return [at(mistake.mark.line[0], "better", svg("circle", { r: 0.42 }), tick)];
}

/** The points that an opening rule allows, unless that is nearly all, and the fifth moves on offer. */
function drawStage() {
  const { stage, stones, width, height } = state.view;
  if (!stage) return [];
  const isNarrow = stage.offers.length === 0 && stage.points.length + Object.keys(stones).length < width * height;
  const square = () => svg("rect", { x: -0.5, y: -0.5, width: 1, height: 1 });
  return [
    ...(isNarrow ? stage.points.map((point) => at(point, "allowed", square())) : []),
    ...stage.offers.map((point) => at(point, "offer black", face(), text(5))),
  ];
}

function drawBook() {
  const { book, settings, preview, heat } = state;
  if (!book || !settings.bookMoves || preview !== null || Object.keys(heat).length > 0) return [];
  return book.moves.flatMap((next) => {
    const kind = next.proven ? next.result : next.result && "claimed";
    const written = pointText(next, state.bookFilter.player !== undefined);
    const shape = () => svg("rect", { x: -0.44, y: -0.3, width: 0.88, height: 0.6, rx: 0.14 });
    return next.points.map((point) => at(point, `book ${kind ?? ""}`, shape(), text(written)));
  });
}

/** The move that the prover is trying, and how each defence to it stands. */
function drawFinding() {
  const { finding, preview } = state;
  if (!finding || preview !== null) return [];
  const defences = Object.entries(finding.defences).filter(([point]) => point !== PASS);
  return [
    ...finding.line.map((point) => at(point, `preview ${finding.winner}`, face(), text(1))),
    ...defences.map(([point, standing]) =>
      at(point, `defence ${standing}`, svg("circle", { r: standing === "lost" ? 0.11 : 0.26 })),
    ),
  ];
}

function drawPending() {
  const { pending, view } = state;
  return pending && !view.stones[pending] ? [at(pending, `pending ${view.turn}`, face())] : [];
}

export function showBoard() {
  layer(() => [state.view.width, state.view.height], drawGrid);
  layer(() => [state.heat], drawHeat);
  const noted = () => [state.view, state.settings, state.preview, state.edits];
  layer(() => [state.view], drawStage);
  layer(noted, drawStones);
  layer(() => [state.view, state.pending], drawPending);
  layer(noted, drawNextMoves);
  layer(() => [state.book, state.bookFilter, state.settings, state.preview, state.heat], drawBook);
  layer(() => [state.view], drawForbidden);
  layer(() => [state.view, state.preview, state.analysis, state.settings, state.hint], drawAdvice);
  layer(() => [state.finding, state.preview], drawFinding);
  layer(noted, drawWritings);
  layer(noted, drawBetterMove);
}

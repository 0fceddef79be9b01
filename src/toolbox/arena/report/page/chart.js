// Lines over a numbered axis.

const MARGIN = { left: 48, right: 14, top: 10, bottom: 24 };

/** Round values between two bounds. @param {number} low @param {number} high @param {number} most */
function ticks(low, high, most) {
  const power = 10 ** Math.floor(Math.log10((high - low) / most));
  const step = [1, 2, 5, 10].map((factor) => factor * power).find((step) => (high - low) / step <= most) ?? power;
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, index) => (first + index) * step);
}

/**
 * Draws into `parent`, at its present width.
 * @param {HTMLElement} parent
 * @param {{label: string, series: Series[], height: number, end: number, range: number[], levels: number[],
 *   marks?: [number, string][], cursor?: number, onPick?: (x: number) => void}} plot
 */
function drawChart(parent, { label, series, height, end, range: [low, high], levels, marks, cursor, onPick }) {
  const [width, bottom] = [Math.max(parent.clientWidth, 280), height - MARGIN.bottom];
  const span = width - MARGIN.left - MARGIN.right;
  /** @param {number} value */
  const x = (value) => MARGIN.left + (span * value) / end;
  /** @param {number} value */
  const y = (value) => bottom - (bottom - MARGIN.top) * Math.min(1, Math.max(0, (value - low) / (high - low)));
  /** @param {number} value @param {string} kind */
  const rule = (value, kind) => drawn("line", { class: kind, x1: x(0), x2: x(end), y1: y(value), y2: y(value) });

  const svg = drawn("svg", { class: "chart", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label });
  const digits = high - low < 6 ? 1 : 0;
  for (const [value, text] of marks ?? ticks(low, high, 6).map((value) => [value, signed(value, digits)])) {
    const place = { x: MARGIN.left - 6, y: y(Number(value)) + 4, "text-anchor": "end" };
    svg.append(rule(Number(value), "grid"), drawn("text", place, String(text)));
  }
  for (const value of ticks(0, end, width / 90).filter(Number.isInteger)) {
    svg.append(drawn("text", { x: x(value), y: height - 6, "text-anchor": "middle" }, count(value)));
  }
  svg.append(...levels.map((value) => rule(value, "level")));
  for (const { points, color } of series) {
    /** @param {number} side */
    const edge = (side) => points.map(([at, value, error]) => `${x(at)},${y(value + side * error)}`);
    const band = drawn("polygon", { class: "band", points: [...edge(1), ...edge(-1).reverse()].join(" ") });
    svg.append(colored(drawn("g", {}, band, drawn("polyline", { class: "line", points: edge(0).join(" ") })), color));
  }
  if (cursor !== undefined) {
    svg.append(drawn("line", { class: "cursor", x1: x(cursor), x2: x(cursor), y1: MARGIN.top, y2: bottom }));
  }
  svg.addEventListener("click", (event) => {
    const box = svg.getBoundingClientRect();
    onPick?.(Math.round(((((event.clientX - box.x) * width) / box.width - MARGIN.left) / span) * end));
  });
  const legend = series.map(({ name, color }) => nameTag(name, color));
  parent.replaceChildren(element("figure", "", element("figcaption", "", element("b", "", label), ...legend), svg));
}

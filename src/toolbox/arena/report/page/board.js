// A position, and the words for its points and scores.

const WIN = 30_000;
const SLOWEST_WIN = 28_000;

/** @param {number} column */
function columnName(column) {
  return (column < 26 ? "" : "a") + String.fromCharCode(97 + (column % 26));
}

/** @param {number} point @param {number} height */
function pointName(point, height) {
  return columnName(point % 32) + (height - (point >> 5));
}

/** @param {Maybe} score */
function scoreText(score) {
  if (score === null) return "–";
  return Math.abs(score) < SLOWEST_WIN ? signed(score) : `${score < 0 ? "−" : "+"}M${WIN - Math.abs(score)}`;
}

/** @param {[number, number]} size @param {number[]} points the stones in order, black first */
function drawBoard([width, height], points, offers = /** @type {number[]} */ ([])) {
  const columns = Array.from({ length: width }, (_, x) => x);
  const rows = Array.from({ length: height }, (_, y) => y);
  const frame = { x: -1.3, y: -0.7, width: width + 1, height: height + 1 };
  const lines = [...columns.map((x) => `M${x} 0V${height - 1}`), ...rows.map((y) => `M0 ${y}H${width - 1}`)];
  const stones = points.map((point, index) => {
    const kind = (index % 2 ? "white" : "black") + (index === points.length - 1 ? " last" : "");
    const transform = `translate(${point % 32} ${point >> 5})`;
    return drawn("g", { class: kind, transform }, drawn("circle", { r: 0.46 }), drawn("text", {}, String(index + 1)));
  });
  const label = `The board after ${points.length} moves`;
  return drawn(
    "svg",
    { class: "board", viewBox: Object.values(frame).join(" "), role: "img", "aria-label": label },
    drawn("rect", { ...frame, rx: 0.25 }),
    drawn("path", { d: lines.join("") }),
    ...columns.map((x) => drawn("text", { x, y: height - 0.15 }, columnName(x))),
    ...rows.map((y) => drawn("text", { x: -0.85, y }, String(height - y))),
    ...stones,
    ...offers.map((point) => drawn("circle", { class: "offer", cx: point % 32, cy: point >> 5, r: 0.4 })),
  );
}

/** @param {League} league */
function showUnderWay({ under_way, conditions }) {
  byId("live").hidden = under_way.length === 0;
  const figures = under_way.map(({ players, points, scores }) => {
    const seats = ["Black", "White"].map((side, color) => {
      const score = scores.findLast((_, index) => index % 2 === color) ?? null;
      return element("div", "", `${side}: ${players[color]} `, element("span", "muted", scoreText(score)));
    });
    return element("figure", "", drawBoard(conditions.size, points), element("figcaption", "", ...seats));
  });
  byId("under-way").replaceChildren(...figures);
}

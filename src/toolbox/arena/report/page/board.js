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

/** @param {string} sample a league's drawing @param {number[]} points the stones in order, black first */
function drawBoard(sample, points, offers = /** @type {number[]} */ ([])) {
  const board = new DOMParser().parseFromString(sample, "image/svg+xml").documentElement;
  const [black, white, ring] = board.querySelectorAll(".black, .white, .last");
  for (const part of [black, white, ring]) part.remove();
  const stones = points.map((point, index) => {
    const stone = /** @type {Element} */ ((index % 2 ? white : black).cloneNode(true));
    stone.setAttribute("transform", `translate(${point % 32} ${point >> 5})`);
    stone.querySelector("text")?.replaceChildren(String(index + 1));
    return stone;
  });
  stones.at(-1)?.append(ring);
  const offered = offers.map((point) => drawn("circle", { class: "offer", cx: point % 32, cy: point >> 5, r: 0.4 }));
  board.append(...stones, ...offered);
  const attributes = { class: "board", role: "img", "aria-label": `The board after ${points.length} moves` };
  for (const [name, value] of Object.entries(attributes)) board.setAttribute(name, value);
  return board;
}

/** @param {League} league */
function showUnderWay({ under_way, board }) {
  byId("live").hidden = under_way.length === 0;
  const figures = under_way.map(({ players, points, scores }) => {
    const seats = ["Black", "White"].map((side, color) => {
      const score = scores.findLast((_, index) => index % 2 === color) ?? null;
      return element("div", "", `${side}: ${players[color]} `, element("span", "muted", scoreText(score)));
    });
    return element("figure", "", drawBoard(board, points), element("figcaption", "", ...seats));
  });
  byId("under-way").replaceChildren(...figures);
}

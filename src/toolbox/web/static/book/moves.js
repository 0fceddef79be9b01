// The list of the book's moves. Rows are kept while the position stays, so that no update takes a click or the focus.

import { button, find, html } from "../core/dom.js";
import { dotted } from "../core/language.js";
import { state, watch } from "../core/state.js";
import { play } from "../game/actions.js";
import { opponent } from "../game/game.js";
import { bookQuery } from "./book.js";
import { grouped, markText, resultsText, scoreText, sourceDetails, sourceText } from "./words.js";

const list = find("book-moves");

/** By their moves. @type {Map<string, ReturnType<typeof newRow>>} */
const rows = new Map();
/** The query that the rows answer. */
let subject = "";
let isPointedAt = false;

/** An opening rule may allow only one of the symmetric points. @param {BookMove} next */
const pointOf = ({ move, points }) => [move, ...points].find((point) => state.view.stage?.points.includes(point));

function newRow() {
  const [name, count, score] = [html("b"), html("span", { class: "muted" }), html("span")];
  const [note, source] = [html("span", { class: "remark" }), html("small", { class: "muted" })];
  const shares = [html("i"), html("i"), html("i")];
  const bar = html("span", { class: "results", role: "img" }, ...shares);
  const choice = html("button", { class: "quiet" }, name, count, html("div", {}, bar, note), score, source);

  /** @param {BookMove} next @param {Color} turn */
  function show(next, turn) {
    const { move, games, wins, draws, losses, label, comment } = next;
    name.textContent = pointOf(next) ?? move;
    count.textContent = games ? grouped(games) : "";
    Object.assign(bar, { hidden: !games, ariaLabel: resultsText(next) });
    [turn, "drawn", opponent(turn)].forEach((kind, index) => {
      shares[index].className = kind;
      shares[index].style.flex = String([wins, draws, losses][index]);
    });
    note.textContent = dotted(markText(next), label);
    score.textContent = scoreText(next);
    score.className = next.result ? `${next.proven ? "proven" : "claimed"} ${next.result}` : "";
    source.textContent = sourceText(next);
    choice.title = [resultsText(next), sourceDetails(next), note.textContent, comment].filter(Boolean).join("\n");
    choice.classList.toggle("barred", state.view.stage !== null && !pointOf(next));
    choice.onclick = () => play(pointOf(next) ?? move);
  }
  return { item: html("li", {}, choice), show };
}

/** Moving a row would take its focus, so the others move around that one. @param {HTMLElement[]} items */
function arrange(items) {
  if (items.every((item, index) => item === list.children[index])) return;
  const index = items.findIndex((item) => item.contains(document.activeElement));
  if (index < 0) return list.append(...items);
  items[index].before(...items.slice(0, index));
  items[index].after(...items.slice(index + 1));
}

/** @param {boolean} isNew whether the page is that of another position or player */
function draw(isNew) {
  const { book, view } = state;
  const moves = book?.moves ?? [];
  const hadFocus = list.contains(document.activeElement);
  for (const [move, { item }] of rows) {
    if (!isNew && moves.some((next) => next.move === move)) continue;
    item.remove();
    rows.delete(move);
  }
  const items = moves.map((next) => {
    const row = rows.get(next.move) ?? newRow();
    rows.set(next.move, row);
    row.show(next, book?.to_move ?? view.turn);
    return row.item;
  });
  // Under the pointer the figures change, but the order waits, so that a click plays the move that was aimed at.
  if (isPointedAt) list.append(...items.filter((item) => !item.isConnected));
  else arrange(items);
  if (hadFocus && !list.contains(document.activeElement)) {
    (list.querySelector("button") ?? button("grow")).focus({ preventScroll: true });
  }
}

function drawPage() {
  const query = JSON.stringify(bookQuery());
  draw(query !== subject);
  subject = query;
}

export function showBookMoves() {
  list.onpointerenter = () => (isPointedAt = true);
  list.onpointerleave = ({ pointerType }) => {
    isPointedAt = false;
    // A finger leaves before its click comes.
    if (pointerType === "mouse") draw(false);
  };
  watch(() => [state.book], drawPage);
  watch(
    () => [state.view.stage],
    () => draw(false),
  );
}

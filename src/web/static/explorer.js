// The book's moves in the position on the board, and growing the book from there.

import { play } from "./actions.js";
import { percent } from "./analysis.js";
import { ask, stream, Unreachable } from "./api.js";
import { button, enable, find, html } from "./dom.js";
import { humans, opponent, positionAt } from "./game.js";
import { reason, tell } from "./messages.js";
import { state, update, watch } from "./state.js";

/** It has a search of its own, so that the user can look around meanwhile. @type {AbortController | null} */
let growing = null;
let hasBook = true;

/** @param {unknown} error */
const complain = (error) => error instanceof Unreachable || tell(reason(error));

async function lookUp() {
  const { view, detour, game } = state;
  const isWanted = hasBook && !detour && !(game.unaided && humans(game).length === 2);
  const book = isWanted ? await ask("book", { position: positionAt(state) }) : null;
  hasBook &&= book !== undefined;
  if (view === state.view && (book || state.book)) update({ book: book ?? null });
}

/** @param {AbortSignal} signal */
async function grow(signal) {
  for await (const { stored } of stream("grow", { position: positionAt(state) }, signal)) {
    button("grow").textContent = `Stop (${stored} stored)`;
    await lookUp();
  }
  tell("The position is decided, so the book has nothing to add there.");
}

async function toggle() {
  if (growing) return growing.abort();
  const { signal } = (growing = new AbortController());
  button("grow").textContent = "Stop";
  await grow(signal).catch((error) => signal.aborted || complain(error));
  growing = null;
  button("grow").textContent = "Grow from here";
}

/** @param {BookFacts} facts */
const score = ({ result, proven, win_rate }) =>
  result ? `${proven ? "proven" : "claimed"} ${result}` : win_rate === null ? "" : percent(win_rate);

/** @param {BookMove} next */
function row(next) {
  const { move, games, wins, draws, losses, label, comment } = next;
  const { turn } = state.view;
  const shares = Object.entries({ [turn]: wins, drawn: draws, [opponent(turn)]: losses }).map(([kind, count]) => {
    const share = html("i", { class: kind });
    share.style.flex = String(count);
    return share;
  });
  const results = games ? `${wins} won, ${draws} drawn, ${losses} lost` : "";
  const choice = html(
    "button",
    { class: "quiet", title: [results, label, comment].filter(Boolean).join("\n") },
    html("b", {}, move),
    html("span", { class: "muted" }, games ? games.toLocaleString("en") : ""),
    games ? html("span", { class: "results", role: "img", "aria-label": results }, ...shares) : html("span"),
    html("span", {}, score(next) || label),
  );
  choice.onclick = () => play(move);
  return html("li", {}, choice);
}

function draw() {
  const { book, view } = state;
  find("book-card").hidden = !book;
  if (!book) return;
  const facts = [book.games && `${book.games.toLocaleString("en")} game${book.games > 1 ? "s" : ""}`, score(book)];
  const known = facts.filter(Boolean).join(" · ");
  find("book-summary").textContent = known
    ? `${known} · for ${view.turn}`
    : book.moves.length
      ? ""
      : "Nothing here yet";
  find("book-comment").textContent = book.comment;
  const hadFocus = find("book-moves").contains(document.activeElement);
  find("book-moves").replaceChildren(...book.moves.map(row));
  if (hadFocus) (find("book-moves").querySelector("button") ?? button("grow")).focus({ preventScroll: true });
  enable("grow", growing !== null || !view.outcome);
}

export function offerExplorer() {
  button("grow").onclick = toggle;
  // A server that has come back may have another book.
  watch(
    () => [state.connected],
    () => (hasBook = true),
  );
  watch(
    () => [state.view, state.game.unaided],
    () => lookUp().catch(complain),
  );
  watch(() => [state.book], draw);
}

// The book's card: what the book says of the position on the board, and whose games count.

import { ask } from "../core/api.js";
import { variantName } from "../core/choices.js";
import { button, find } from "../core/dom.js";
import { dotted, t } from "../core/language.js";
import { state, update, watch } from "../core/state.js";
import { change } from "../game/flow.js";
import { COLORS, newGame, starting } from "../game/game.js";
import { percent } from "../study/analysis.js";
import { followBook } from "./book.js";
import { offerBookGames } from "./games.js";
import { offerGrowing } from "./growing.js";
import { showBookMoves } from "./moves.js";
import { gameCount, isUnchecked, resultsText, scoreText, sourceDetails, sourceText } from "./words.js";

const player = find("book-player", HTMLInputElement);
const side = find("book-side", HTMLSelectElement);

/** @param {BookPage} book */
function summary(book) {
  const score = book.source && t("book-score", { score: scoreText(book), color: book.to_move });
  return dotted(book.games && gameCount(book.games), score, sourceText(book));
}

/** What the list of moves does not say. @param {BookPage} book */
function remark(book) {
  const { games, source, comment, rest, moves } = book;
  if (state.bookFilter.player) return games ? "" : t("book-no-player");
  if (!games && !source && !comment && moves.length === 0) return t("book-empty");
  const rates = moves.flatMap((next) => (next.win_rate === null || isUnchecked(next) ? [] : next.win_rate));
  const isRestBest = rest !== null && rates.length > 0 && rest > Math.max(...rates);
  return isRestBest ? t("book-rest", { percent: percent(rest) }) : "";
}

function draw() {
  const { book, bookInfo, bookError, detour, game } = state;
  find("book-card").hidden = !bookInfo || detour !== null;
  if (!bookInfo) return;
  const { main, read_only } = bookInfo;
  find("book-title").textContent = t(read_only ? "book-read-only" : "book");
  find("book-summary").textContent = book && summary(book);
  find("book-summary").title = book ? [resultsText(book), sourceDetails(book)].filter(Boolean).join("\n") : "";
  find("book-note").textContent = book ? remark(book) : bookError;
  find("book-comment").textContent = book?.comment ?? "";
  find("book-variant").hidden = !main || variantName(main) === variantName(game);
  find("book-variant-note").textContent = main && t("book-for", { variant: variantName(main) });
}

function filter() {
  const name = player.value.trim();
  side.disabled = !name;
  update({ bookFilter: name ? { player: name, as: COLORS.find((color) => color === side.value) } : {} });
}

async function suggest() {
  const text = player.value;
  // The look-up that goes with it reports a failure.
  const reply = await ask("book/players", { text }).catch(() => undefined);
  if (reply && text === player.value)
    find("book-players").replaceChildren(...reply.players.map((name) => new Option(name, name)));
}

export function offerExplorer() {
  player.onfocus = suggest;
  player.oninput = () => {
    filter();
    suggest();
  };
  side.onchange = filter;
  button("book-variant-start").onclick = () =>
    change(() =>
      starting(newGame({ ...state.bookInfo?.main, players: state.game.players, unaided: state.game.unaided })),
    );
  followBook();
  showBookMoves();
  offerBookGames();
  offerGrowing();
  watch(() => [state.book, state.bookInfo, state.bookError, state.bookFilter, state.view], draw);
}

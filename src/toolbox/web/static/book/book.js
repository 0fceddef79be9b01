// What the book holds of the position on the board, kept current. Without a book, the routes answer nothing.

import { ask, Unreachable } from "../core/api.js";
import { reason } from "../core/problems.js";
import { state, update, watch } from "../core/state.js";
import { positionAt } from "../game/game.js";

/** The page's own searches write to the book, and so may other programs. */
const POLL_MS = 2000;

let isAsking = false;
let isOutdated = false;

/** @returns {Promise<BookInfo | null>} */
const readInfo = async () => (await ask("book/variants", null)) ?? null;

/** Not an update, since it comes before the game has been found. */
export async function findBook() {
  Object.assign(state, { bookInfo: await readInfo().catch(() => null) });
}

/** The position on the board, with the player whose games count. */
export const bookQuery = () => ({ position: positionAt(state), ...state.bookFilter });

/** @returns {Promise<Pick<State, "book" | "bookError">>} */
async function readPage() {
  if (!state.bookInfo || state.detour) return { book: null, bookError: "" };
  try {
    return { book: (await ask("book", bookQuery())) ?? null, bookError: "" };
  } catch (error) {
    return error instanceof Unreachable ? state : { book: null, bookError: reason(error) };
  }
}

/** Calls that come while one is under way are answered together by one more, so the figures never lag behind. */
export async function lookUp() {
  isOutdated = true;
  if (isAsking) return;
  isAsking = true;
  while (isOutdated) {
    isOutdated = false;
    const { view, bookFilter } = state;
    const { book, bookError } = await readPage();
    if (view !== state.view || bookFilter !== state.bookFilter) continue;
    const isSame = JSON.stringify([book, bookError]) === JSON.stringify([state.book, state.bookError]);
    if (!isSame) update({ book, bookError });
  }
  isAsking = false;
}

export function followBook() {
  let wasConnected = true;
  watch(
    () => [state.connected],
    async () => {
      const isBack = state.connected && !wasConnected;
      wasConnected = state.connected;
      // A server that has come back may have another book.
      if (isBack) update({ bookInfo: await readInfo().catch(() => state.bookInfo) });
    },
  );
  watch(() => [state.view, state.bookFilter, state.bookInfo], lookUp);
  setInterval(() => state.bookInfo && state.connected && !document.hidden && lookUp(), POLL_MS);
}

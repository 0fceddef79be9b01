// The games behind the book's counts: listing them, opening one, and the way back to the game that it replaced.

import { ask, Unreachable } from "../core/api.js";
import { button, find, html } from "../core/dom.js";
import { dotted, t } from "../core/language.js";
import { tell } from "../core/notices.js";
import { reason } from "../core/problems.js";
import { state, watch } from "../core/state.js";
import { attempt } from "../files/files-note.js";
import { gameIn, openKept } from "../files/incoming.js";
import { tryChange } from "../game/flow.js";
import { starting, turnAfter } from "../game/game.js";
import { movesOf, PASS } from "../game/tree.js";
import { readPlaces } from "../storage/database.js";
import { storeNow } from "../storage/keeper.js";
import { resuming, store } from "../storage/kept-games.js";
import { bookQuery } from "./book.js";
import { gameCount } from "./words.js";

const RESULTS = { black: "1–0", white: "0–1", draw: "½–½" };

const list = find("book-games");
const toggle = find("book-games-toggle", HTMLInputElement);

/** @type {BookGames} */
let listed = { total: 0, games: [] };
let listing = new AbortController();
/** The ids that the book's games have had on the board. @type {Map<number, number>} */
const opened = new Map();
/** The id of the user's own game, while one of the book's stands in its place. @type {number | undefined} */
let ownId;
/** Clicks are served in order, so the last one decides. @type {Promise<unknown>} */
let opening = Promise.resolve();

const isBooksGame = () => [...opened.values()].includes(state.game.id);

/** Of the games that were only looked at, the last few are kept. This leaves the user's own among them. */
async function holdOwnGame() {
  await storeNow();
  const place = (await readPlaces()).find(({ id }) => id === ownId);
  if (place) await store([], [{ ...place, time: Date.now() }]);
}

/**
 * The game at the position that it was listed for. It may have got there turned, or in another order.
 * @param {Kept} kept
 * @param {View} view
 * @returns {Change}
 */
function atPosition({ game, deleted }, { stones, turn }) {
  const start = starting(game);
  const played = Object.keys(stones).length - Object.keys(game.stones).length;
  const shown = start.line.findIndex(
    ({ number }, index) =>
      turnAfter(game, number) === turn &&
      movesOf(start.line.slice(0, index + 1)).filter((move) => move !== PASS).length === played,
  );
  return { ...start, deleted, shown: shown < 0 ? start.shown : shown, paused: true };
}

/**
 * A game that was open before comes back with what the user did to it.
 * @param {number} id the book's
 * @param {View} view
 */
async function open(id, view) {
  const known = opened.get(id);
  if (!isBooksGame()) ownId = state.game.id;
  // The keeper has warned of a storage that fails.
  await holdOwnGame().catch(() => {});
  const resumed = known === state.game.id ? state : known !== undefined && (await resuming({ id: known }));
  const kept = resumed || (await gameIn((await ask("book/game", { id })).sgf));
  opened.set(id, kept.game.id);
  await tryChange(() => atPosition(kept, view));
}

async function goBack() {
  if (ownId !== undefined && !(await openKept({ id: ownId }))) tell(t("game-gone"));
}

/** @param {BookGame} game */
function row({ id, black, white, result, date, event, round, moves }) {
  const about = dotted(date, event, round && t("round", { round }), t("move-count", { count: moves }));
  const names = `${black || "?"} – ${white || "?"}`;
  const choice = html(
    "button",
    {
      class: "quiet",
      "data-id": id,
      title: `${names}\n${about}\n${result === "draw" ? t("draw") : t("side-wins", { color: result })}`,
    },
    html("span", {}, names),
    html("b", {}, RESULTS[result]),
    html("span", { class: "muted" }, about),
  );
  choice.onclick = () => {
    const { view } = state;
    opening = opening.then(() => attempt(t("game-not-opened"), open(id, view)));
  };
  return html("li", {}, choice);
}

function drawCurrent() {
  for (const choice of list.querySelectorAll("button")) {
    choice.ariaCurrent = String(opened.get(Number(choice.dataset.id)) === state.game.id);
  }
  button("book-back").hidden = ownId === undefined || !isBooksGame();
}

/** @param {BookGames} page @param {boolean} isMore whether it goes on after those listed */
function draw({ total, games }, isMore) {
  // New rows would take the focus, the place in the list, and a click that is under way.
  const isSame =
    total === listed.total && JSON.stringify(games) === JSON.stringify(listed.games.slice(0, games.length));
  if (isMore) list.append(...games.map(row));
  else if (!isSame) list.replaceChildren(...games.map(row));
  if (!isMore && !isSame) list.scrollTop = 0;
  if (isMore || !isSame) listed = { total, games: isMore ? [...listed.games, ...games] : games };
  const isWhole = listed.games.length >= total;
  const count = isWhole ? gameCount(total) : t("book-latest", { shown: listed.games.length, count: total });
  find("book-games-count").textContent = total ? count : t("book-no-game");
  button("book-games-more").hidden = isWhole;
  drawCurrent();
}

/** @param {boolean} isMore */
async function listGames(isMore) {
  listing.abort();
  const { signal } = (listing = new AbortController());
  find("book-games-view").hidden = !toggle.checked || !state.book;
  if (!toggle.checked || !state.book) return;
  list.ariaBusy = "true";
  try {
    draw(await ask("book/games", { ...bookQuery(), offset: isMore ? listed.games.length : 0 }, signal), isMore);
  } catch (error) {
    if (signal.aborted) return;
    draw({ total: 0, games: [] }, false);
    if (!(error instanceof Unreachable)) find("book-games-count").textContent = reason(error);
  }
  list.ariaBusy = "false";
}

export function offerBookGames() {
  toggle.onchange = () => listGames(false);
  button("book-games-more").onclick = () => list.ariaBusy === "true" || listGames(true);
  button("book-back").onclick = () => attempt(t("game-not-opened"), goBack());
  watch(
    () => [state.view, state.bookFilter, state.book?.games],
    () => listGames(false),
  );
  watch(() => [state.game.id], drawCurrent);
  // Another book numbers its games otherwise.
  watch(
    () => [state.bookInfo],
    () => opened.clear(),
  );
}

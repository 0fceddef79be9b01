// The list of kept games: searching it, opening one, and saving or deleting those that it shows.

import { HUMAN, OPENINGS, variantName } from "../core/choices.js";
import { button, find, html, icon } from "../core/dom.js";
import { counted } from "../core/notices.js";
import { state } from "../core/state.js";
import { tryChange } from "../game/flow.js";
import { COLORS, starting, usualGame } from "../game/game.js";
import { synchronise } from "../storage/archive.js";
import { currentKey, storeNow } from "../storage/keeper.js";
import { deleteGames, listings } from "../storage/kept-games.js";
import { attempt, note } from "./files-note.js";
import { openKept } from "./incoming.js";
import { saveGames } from "./saving.js";

const MOST_ROWS = 200;
const EXCERPT_LETTERS = 120;
const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

const search = find("game-search", HTMLInputElement);
const confirmation = find("delete-dialog", HTMLDialogElement);

/** @type {Listing[]} */
let games = [];
/** The key that the game on the board had when they were listed. */
let keyOnBoard = "";

/** @param {Listing} game */
const title = ({ names, players }) =>
  COLORS.map((color) => names[color] || (players[color] === HUMAN ? "Human" : `Level ${players[color]}`)).join(" – ");

/** @param {Listing} game */
const facts = (game) =>
  [
    variantName(game),
    game.opening && OPENINGS[game.opening].name,
    counted(game.length, "move"),
    TIME.format(game.time),
  ].filter(Boolean);

/** A narrow row breaks between the facts, and not within one. @param {Listing} game */
const factsLine = (game) =>
  html(
    "span",
    { class: "muted facts" },
    ...facts(game).map((fact, index, all) => html("span", {}, `${fact}${index < all.length - 1 ? " · " : ""}`)),
  );

/** The games that hold every word of the search. */
function matches() {
  const words = search.value.toLowerCase().split(/\s+/);
  return games.filter((game) => {
    const text = `${title(game)} ${facts(game).join(" ")} ${game.text}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
}

/** @param {Listing[]} doomed */
async function remove(doomed) {
  const keys = doomed.map(({ key }) => key);
  if (keys.includes(keyOnBoard)) {
    // The engine may have played on, and the game have another key by now.
    await storeNow();
    keys.push(currentKey());
    await tryChange(() => starting(usualGame(state.bookInfo?.main)));
  }
  await deleteGames(keys);
  await refresh();
  note(`Deleted ${counted(doomed.length, "game")}.`);
  (games.length > 0 ? search : button("open-file")).focus();
}

/** @param {Listing[]} doomed */
function confirmRemoval(doomed) {
  const [first] = doomed;
  find("delete-title").textContent = `Delete ${counted(doomed.length, "game")}?`;
  find("delete-game").hidden = doomed.length > 1;
  find("delete-game").replaceChildren(title(first), factsLine(first));
  button("delete-confirm").onclick = () => {
    confirmation.close();
    attempt("Nothing was deleted", remove(doomed));
  };
  confirmation.showModal();
}

/** @param {Listing} game */
function row(game) {
  const name = html("span", { id: `game-${game.key}` }, title(game));
  const choice = html("button", { class: "quiet", "aria-current": game.key === keyOnBoard }, name);
  choice.append(factsLine(game));
  if (game.text) choice.append(html("span", { class: "muted excerpt" }, game.text.slice(0, EXCERPT_LETTERS)));
  const resume = async () => (await openKept(game)) || note("That game is no longer kept.", "error");
  choice.onclick = () => attempt("The game was not opened", resume());
  const label = "Delete this game";
  const attributes = { class: "quiet icon", title: label, "aria-label": label, "aria-describedby": name.id };
  const bin = Object.assign(html("button", attributes, icon("delete")), { onclick: () => confirmRemoval([game]) });
  return html("li", {}, choice, bin);
}

function draw() {
  const found = matches();
  const which = found.length < games.length ? `these ${found.length}` : "all";
  const count = found.length < games.length ? `${found.length} of ${games.length}` : `${games.length}`;
  find("game-choice").hidden = games.length === 0;
  find("game-count").textContent = found.length > MOST_ROWS ? `${count}; the latest ${MOST_ROWS} are shown` : count;
  find("game-list").replaceChildren(...found.slice(0, MOST_ROWS).map(row));
  find("game-tools").hidden = found.length === 0;
  button("save-games").textContent = `Save ${which} as SGF`;
  button("delete-games").textContent = `Delete ${which}…`;
}

async function refresh() {
  await storeNow();
  const key = currentKey();
  const listed = (await listings()).filter(({ isBlank }) => !isBlank);
  // New rows would take the focus, and a click that is under way.
  const isSame = key === keyOnBoard && JSON.stringify(listed) === JSON.stringify(games);
  [games, keyOnBoard] = [listed, key];
  if (!isSame) draw();
}

/** Fills the list. The games that were played at other ports join it as they come. */
export async function listGames() {
  search.value = "";
  await refresh();
  draw();
  const list = Object.assign(find("game-list"), { ariaBusy: "true" });
  synchronise()
    .then(refresh)
    .finally(() => (list.ariaBusy = "false"));
}

export function offerGameList() {
  search.oninput = draw;
  button("save-games").onclick = () => attempt("The games were not saved", saveGames(matches().toReversed()));
  button("delete-games").onclick = () => confirmRemoval(matches());
  button("delete-cancel").onclick = () => confirmation.close();
}

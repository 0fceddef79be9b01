// The list of kept games: searching it, opening one, and saving or deleting those that it shows.

import { HUMAN, variantName } from "../core/choices.js";
import { button, find, html, iconButton, matching } from "../core/dom.js";
import { language, t } from "../core/language.js";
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

const search = find("game-search", HTMLInputElement);
const confirmation = find("delete-dialog", HTMLDialogElement);

/** @type {Intl.DateTimeFormat} */
let times;
/** @type {Listing[]} */
let games = [];
/** The key that the game on the board had when they were listed. */
let keyOnBoard = "";

/** @param {Listing} game */
const title = ({ names, players }) =>
  COLORS.map(
    (color) => names[color] || (players[color] === HUMAN ? t("human") : t("level-number", { level: players[color] })),
  ).join(" – ");

/** @param {Listing} game */
const facts = (game) =>
  [
    variantName(game),
    game.opening && t(`opening-${game.opening}`),
    t("move-count", { count: game.length }),
    times.format(game.time),
  ].filter(Boolean);

/** A narrow row breaks between the facts, and not within one. @param {Listing} game */
const factsLine = (game) =>
  html(
    "span",
    { class: "muted facts" },
    ...facts(game).map((fact, index, all) => html("span", {}, `${fact}${index < all.length - 1 ? " · " : ""}`)),
  );

const matches = () => matching(search, games, (game) => `${title(game)} ${facts(game).join(" ")} ${game.text}`);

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
  note(t("games-deleted", { count: doomed.length }));
  (games.length > 0 ? search : button("open-file")).focus();
}

/** @param {Listing[]} doomed */
function confirmRemoval(doomed) {
  const [first] = doomed;
  find("delete-title").textContent = t("delete-title", { count: doomed.length });
  find("delete-game").hidden = doomed.length > 1;
  find("delete-game").replaceChildren(title(first), factsLine(first));
  button("delete-confirm").onclick = () => {
    confirmation.close();
    attempt(t("not-deleted"), remove(doomed));
  };
  confirmation.showModal();
}

/** @param {Listing} game */
function row(game) {
  const name = html("span", { id: `game-${game.key}` }, title(game));
  const choice = html("button", { class: "quiet", "aria-current": game.key === keyOnBoard }, name);
  choice.append(factsLine(game));
  if (game.text) choice.append(html("span", { class: "muted excerpt" }, game.text.slice(0, EXCERPT_LETTERS)));
  const resume = async () => (await openKept(game)) || note(t("game-gone"), "error");
  choice.onclick = () => attempt(t("game-not-opened"), resume());
  const bin = iconButton("delete", t("delete-game"));
  bin.setAttribute("aria-describedby", name.id);
  bin.onclick = () => confirmRemoval([game]);
  return html("li", {}, choice, bin);
}

function draw() {
  const found = matches();
  const [isSome, counts] = [found.length < games.length, { count: found.length, total: games.length }];
  const count = isSome ? t("some-of", counts) : String(games.length);
  find("game-choice").hidden = games.length === 0;
  find("game-count").textContent = found.length > MOST_ROWS ? t("latest-shown", { count, shown: MOST_ROWS }) : count;
  find("game-list").replaceChildren(...found.slice(0, MOST_ROWS).map(row));
  find("game-tools").hidden = found.length === 0;
  button("save-games").textContent = t(isSome ? "save-these" : "save-all", counts);
  button("delete-games").textContent = t(isSome ? "delete-these" : "delete-all", counts);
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
  // The browser's own order of day and month, if it speaks the page's language.
  const locale = navigator.language.startsWith(language()) ? navigator.language : language();
  times = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });
  search.oninput = draw;
  button("save-games").onclick = () => attempt(t("games-not-saved"), saveGames(matches().toReversed()));
  button("delete-games").onclick = () => confirmRemoval(matches());
  button("delete-cancel").onclick = () => confirmation.close();
}

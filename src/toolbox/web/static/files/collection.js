// The games of a file that holds several: their list, its search, and the bar that keeps it at hand.

import { button, enable, find, html, matching } from "../core/dom.js";
import { dotted, t } from "../core/language.js";
import { describeAll } from "../core/problems.js";
import { state, update, watch } from "../core/state.js";
import { attempt, closeFileDialogs, note } from "./files-note.js";
import { openListed } from "./incoming.js";

const MOST_ROWS = 200;
const TITLE_MOVES = 8;

const dialog = find("collection-dialog", HTMLDialogElement);
const search = find("collection-search", HTMLInputElement);

/** With no names, its first moves tell a game from the others. @param {Listed} game */
const title = ({ names: { black, white }, moves }) =>
  black || white || !moves.length ? `${black || "?"} – ${white || "?"}` : moves.slice(0, TITLE_MOVES).join(" ");

const matches = () =>
  matching(
    search,
    state.collection?.games ?? [],
    (game) => `${game.number} ${title(game)} ${game.event} ${game.result}`,
  );

/** @param {Listed | undefined} game */
const choose = (game) => game && state.collection && attempt(t("game-not-opened"), openListed(state.collection, game));

/** @param {-1 | 1} direction */
function neighbour(direction) {
  const number = state.collection?.chosen?.number ?? 0;
  const beyond = matches().filter((game) => direction * (game.number - number) > 0);
  return beyond.at(direction > 0 ? 0 : -1);
}

/** @param {Listed} game */
function row(game) {
  const about = html("span", { class: "muted" }, dotted(game.event, t("move-count", { count: game.moves.length })));
  const choice = html(
    "button",
    { class: "quiet", "aria-current": game === state.collection?.chosen },
    html("small", {}, String(game.number)),
    html("span", {}, title(game)),
    html("b", {}, game.result === "0" ? t("draw") : game.result),
    about,
  );
  choice.onclick = () => choose(game);
  return html("li", {}, choice);
}

function drawList() {
  if (!state.collection) return;
  const { games, total, chosen } = state.collection;
  const found = matches();
  const start = Math.max(0, (chosen ? found.indexOf(chosen) : 0) - MOST_ROWS / 2);
  const listed = found.slice(start, start + MOST_ROWS);
  const counts = { listed: listed.length, read: games.length, total };
  const count = t(games.length < total ? "collection-first" : "collection-count", counts);
  find("collection-count").textContent = listed.length < found.length ? t("collection-more", { count }) : count;
  find("collection-list").replaceChildren(...listed.map(row));
}

function open() {
  drawList();
  closeFileDialogs();
  dialog.showModal();
  dialog.querySelector("[aria-current=true]")?.scrollIntoView({ block: "center" });
  note(describeAll(state.collection?.warnings ?? []), "error");
}

function drawBar() {
  const { collection, game } = state;
  find("collection").hidden = !collection;
  if (!collection) return;
  const { name, chosen, total } = collection;
  find("collection-title").textContent = name;
  button("collection-open").textContent =
    chosen?.id === game.id
      ? t("collection-game", { number: chosen.number, name })
      : t("collection-games", { total, name });
  enable("collection-previous", neighbour(-1) !== undefined);
  enable("collection-next", neighbour(1) !== undefined);
}

export function offerCollection() {
  button("collection-open").onclick = open;
  button("collection-previous").onclick = () => choose(neighbour(-1));
  button("collection-next").onclick = () => choose(neighbour(1));
  button("collection-close").onclick = () => update({ collection: null });
  search.oninput = () => {
    drawList();
    drawBar();
  };
  watch(
    () => [state.collection?.file],
    () => {
      search.value = "";
      if (state.collection) open();
    },
  );
  watch(() => [state.collection?.games], drawList);
  watch(() => [state.collection, state.game.id], drawBar);
}

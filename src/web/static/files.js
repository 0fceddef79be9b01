// Games in and out: files, pos strings, links and the recent games.

import { starting } from "./actions.js";
import { ask } from "./api.js";
import { HUMAN, variantName } from "./choices.js";
import { button, find, html } from "./dom.js";
import { tryChange } from "./flow.js";
import { COLORS, newGame, positionAfter } from "./game.js";
import { resuming } from "./keeper.js";
import { reason, tell } from "./messages.js";
import { state } from "./state.js";
import { isBlank, recentGames } from "./storage.js";

/** The server's limit on a request. */
const LARGEST_FILE_MIB = 4;

const dialog = find("files-dialog", HTMLDialogElement);
const pos = find("pos", HTMLTextAreaElement);
const picker = find("file", HTMLInputElement);

/**
 * @param {string} text
 * @param {string} kind
 */
function note(text, kind = "") {
  if (dialog.open) Object.assign(find("files-note"), { hidden: !text, textContent: text, className: kind });
  else tell(text);
}

/**
 * @param {string} subject what a failure is blamed on
 * @param {Promise<unknown>} work
 */
const attempt = (subject, work) => work.catch((error) => note(`${subject}. ${reason(error)}.`, "error"));

/** @param {Partial<State>} changes */
const load = (changes) => tryChange(() => changes).then(() => dialog.close());

/** @param {GameRecord} record */
const openRecord = ({ warning, ...record }) =>
  load(starting(newGame(record))).then(() => warning && tell(reason(warning)));

/**
 * @param {string} title
 * @param {[Game, () => Promise<unknown>][]} choices
 */
function list(title, choices) {
  const items = choices.map(([game, choose]) => {
    const names = COLORS.map(
      (color) => game.names[color] || (game.players[color] === HUMAN ? "Human" : `Level ${game.players[color]}`),
    );
    const facts = html("span", { class: "muted" }, `${variantName(game)} · ${game.moves.length} moves`);
    const choice = html("button", { class: "quiet" }, html("span", {}, names.join(" – ")), facts);
    choice.onclick = () => attempt("The game was not opened", choose());
    return html("li", {}, choice);
  });
  find("game-choice").hidden = items.length === 0;
  find("game-list-title").textContent = title;
  find("game-list").replaceChildren(...items);
}

/**
 * Where the text names no rule or size, those on the board apply.
 * @param {Blob} file
 */
async function read(file) {
  if (file.size > LARGEST_FILE_MIB << 20) throw new Error(`it is larger than ${LARGEST_FILE_MIB} MiB`);
  const { rule, width, height } = state.game;
  /** @type {{games: GameRecord[], total: number, warning: string | null}} */
  const { games, total, warning } = await ask(`open/${rule}/${width}/${height}`, file);
  if (games.length === 1)
    return openRecord({ ...games[0], warning: [warning, games[0].warning].filter(Boolean).join("; ") });
  if (!dialog.open) await open();
  const title =
    games.length < total ? `The first ${games.length} of ${total} games` : `Choose one of the ${total} games`;
  list(
    title,
    games.map((record) => [newGame(record), () => openRecord(record)]),
  );
  note(warning ? `${reason(warning)}.` : "", "error");
}

/** @param {File} file */
const openFile = (file) => attempt(`${file.name} was not opened`, read(file));

/** @param {string} text */
const openText = (text) => attempt("The position was not loaded", read(new Blob([text])));

/** @param {"sgf" | "psq"} format */
async function save(format) {
  const { game } = state;
  const name = (/** @type {Color} */ color) =>
    game.names[color] || (game.players[color] === HUMAN ? "" : `Shisan level ${game.players[color]}`);
  const names = { black: name("black"), white: name("white") };
  const position = positionAfter(game);
  const { text, warning } = await ask("save", { format, position, names, comments: game.comments });
  const link = html("a", { download: `shisan-${new Date().toLocaleDateString("sv")}.${format}` });
  link.href = URL.createObjectURL(new Blob([text]));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  if (warning) note(`${reason(warning)}.`);
}

async function shownAsPos() {
  const { text } = await ask("save", { format: "pos", position: positionAfter(state.game, state.shown) });
  return text.trim();
}

/** @param {string} text */
const copy = (text) => navigator.clipboard.writeText(text).then(() => note("Copied."));

async function open() {
  const others = recentGames().filter(({ game }) => game.id !== state.game.id && !isBlank(game));
  list(
    "Recent games",
    others.map((kept) => [kept.game, () => load(resuming(kept))]),
  );
  pos.value = await shownAsPos().catch(() => "");
  dialog.showModal();
  note("");
}

export function offerFiles() {
  button("files").onclick = open;
  button("open-file").onclick = () => picker.click();
  picker.onchange = () => {
    const file = picker.files?.[0];
    if (file) openFile(file).then(() => (picker.value = ""));
  };
  button("save-sgf").onclick = () => attempt("The game was not saved", save("sgf"));
  button("save-psq").onclick = () => attempt("The game was not saved", save("psq"));
  button("copy-pos").onclick = () => attempt("Nothing was copied", shownAsPos().then(copy));
  button("copy-link").onclick = () => attempt("Nothing was copied", copy(location.href));
  pos.onfocus = () => pos.select();
  find("pos-form").onsubmit = (event) => {
    event.preventDefault();
    openText(pos.value);
  };
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    openFile(file);
  };
  document.onpaste = ({ target, clipboardData }) => {
    const text = clipboardData?.getData("text");
    if (text && target !== pos) openText(text);
  };
}

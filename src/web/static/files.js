// The dialog that opens and saves, with the recent games; and dropping and pasting on the page.

import { toAddress } from "./address.js";
import { HUMAN, variantName } from "./choices.js";
import { button, find, html, isTyping } from "./dom.js";
import { attempt, note } from "./files-note.js";
import { COLORS, shownPosition } from "./game.js";
import { openFile, openKept, openText } from "./incoming.js";
import { save, shownAsPos } from "./saving.js";
import { state } from "./state.js";
import { summaries } from "./storage.js";

const dialog = find("files-dialog", HTMLDialogElement);
const pos = find("pos", HTMLTextAreaElement);
const picker = find("file", HTMLInputElement);

/** @param {Summary} game */
function recentItem(game) {
  const names = COLORS.map(
    (color) => game.names[color] || (game.players[color] === HUMAN ? "Human" : `Level ${game.players[color]}`),
  );
  const time = new Date(game.time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const facts = html("span", { class: "muted" }, `${variantName(game)} · ${game.length} moves · ${time}`);
  const choice = html("button", { class: "quiet" }, html("span", {}, names.join(" – ")), facts);
  const resume = async () => (await openKept(game.id)) || note("That game is no longer kept.", "error");
  choice.onclick = () => attempt("The game was not opened", resume());
  return html("li", {}, choice);
}

/** @param {File} file */
const takeFile = (file) => attempt(`${file.name} was not opened`, openFile(file, file.name));

/** @param {string} text */
const takeText = (text) => attempt("The position was not loaded", openText(text));

/** @param {string} text */
const copy = (text) => navigator.clipboard.writeText(text).then(() => note("Copied."));

async function open() {
  const others = (await summaries()).filter(({ id, isBlank }) => id !== state.game.id && !isBlank);
  find("game-choice").hidden = others.length === 0;
  find("game-list").replaceChildren(...others.map(recentItem));
  pos.value = await shownAsPos().catch(() => "");
  dialog.showModal();
  note("");
}

export function offerFiles() {
  button("files").onclick = open;
  button("open-file").onclick = () => picker.click();
  picker.onchange = () => {
    const file = picker.files?.[0];
    if (file) takeFile(file).then(() => (picker.value = ""));
  };
  button("save-sgf").onclick = () => attempt("The game was not saved", save("sgf"));
  button("save-psq").onclick = () => attempt("The game was not saved", save("psq"));
  button("copy-pos").onclick = () => attempt("Nothing was copied", shownAsPos().then(copy));
  button("copy-link").onclick = () =>
    attempt("Nothing was copied", copy(new URL(toAddress(shownPosition(state)), location.href).href));
  pos.onfocus = () => pos.select();
  find("pos-form").onsubmit = (event) => {
    event.preventDefault();
    takeText(pos.value);
  };
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    takeFile(file);
  };
  document.onpaste = ({ target, clipboardData }) => {
    const text = clipboardData?.getData("text");
    if (text && !isTyping(target)) takeText(text);
  };
}

// The dialog that opens and saves; and dropping and pasting on the page.

import { offerEncodings, showEncoding } from "../core/choices.js";
import { button, find, isTyping } from "../core/dom.js";
import { t } from "../core/language.js";
import { state } from "../core/state.js";
import { descendants, textOf } from "../game/tree.js";
import { linkTo } from "../storage/address.js";
import { attempt, note } from "./files-note.js";
import { listGames } from "./game-list.js";
import { openFile, openText } from "./incoming.js";
import { save, shownAsPos } from "./saving.js";

const UNICODE = "UTF-8";

const dialog = find("files-dialog", HTMLDialogElement);
const pos = find("pos", HTMLTextAreaElement);
const picker = find("file", HTMLInputElement);
const libraryEncoding = find("lib-encoding", HTMLSelectElement);

/** @param {File} file */
const takeFile = (file) => attempt(t("file-not-opened", { name: file.name }), openFile(file));

/** With set-up stones, the pos string that is shown does not read back as this game. @param {string} text */
async function takeText(text) {
  if (text.trim() && text.trim() === (await shownAsPos().catch(() => ""))) return dialog.close();
  return attempt(t("not-loaded"), openText(text));
}

/** For where there is no `navigator.clipboard`, which only a secure context has. @param {string} text */
async function copyAsSelection(text) {
  Object.assign(pos, { value: text }).select();
  if (!document.execCommand("copy")) throw new Error(t("copy-refused"));
}

/** @param {string} text */
const copy = (text) =>
  (isSecureContext ? navigator.clipboard.writeText(text) : copyAsSelection(text)).then(() => note(t("copied")));

/** Text in ASCII is the same in every encoding, and needs no choice. */
function drawLibraryEncoding() {
  const { root, encoding } = state.game;
  showEncoding(libraryEncoding, encoding ?? UNICODE);
  find("lib-field").hidden = !/\P{ASCII}/u.test(textOf(descendants(root)));
}

/** UTF-8 is left unnamed, so that the server warns of what RenLib will not show. */
const saveLibrary = () => save("lib", libraryEncoding.value === UNICODE ? undefined : libraryEncoding.value);

async function open() {
  drawLibraryEncoding();
  [pos.value] = await Promise.all([shownAsPos().catch(() => ""), listGames()]);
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
  button("save-sgf").onclick = () => attempt(t("game-not-saved"), save("sgf"));
  button("save-psq").onclick = () => attempt(t("game-not-saved"), save("psq"));
  button("save-lib").onclick = () => attempt(t("game-not-saved"), saveLibrary());
  offerEncodings(libraryEncoding);
  button("copy-pos").onclick = () => attempt(t("not-copied"), shownAsPos().then(copy));
  button("copy-link").onclick = () => attempt(t("not-copied"), copy(new URL(linkTo(state), location.href).href));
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

// The board as a picture to share. The library draws it, and the browser turns that into pixels.

import { ask } from "../core/api.js";
import { button, find, html } from "../core/dom.js";
import { t } from "../core/language.js";
import { state } from "../core/state.js";
import { current, positionOf, shownPosition } from "../game/game.js";
import { attempt } from "./files-note.js";
import { download, today } from "./saving.js";

/** So that it stays sharp on a phone. */
const PNG_SCALE = 2.5;

/** What stands on the board, with its labels and marks. */
async function drawing() {
  const [position, { labels, symbols }] = [shownPosition(state), current(state)];
  const steps = [{ parent: 0 }, ...position.moves.map((move, parent) => ({ parent, move }))];
  if (!state.detour) Object.assign(steps[steps.length - 1], { labels, symbols });
  const numbered = find("picture-numbers", HTMLInputElement).checked;
  const { svg } = await ask("picture", {
    game: { format: "svg", position: positionOf(position, []), steps },
    numbered,
  });
  return new Blob([svg], { type: "image/svg+xml" });
}

/** @param {Blob} svg */
async function toPng(svg) {
  const image = html("img", { src: URL.createObjectURL(svg) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = html("canvas", { width: image.width * PNG_SCALE, height: image.height * PNG_SCALE });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  /** @type {Blob | null} */
  const png = await new Promise((resolve) => canvas.toBlob(resolve));
  if (!png) throw new Error(t("picture-refused"));
  return png;
}

/** @param {"png" | "svg"} format */
async function savePicture(format) {
  const svg = await drawing();
  download(`shisan-${today()}.${format}`, [format === "png" ? await toPng(svg) : svg]);
}

export function offerPictures() {
  for (const format of /** @type {const} */ (["png", "svg"])) {
    button(`save-${format}`).onclick = () => attempt(t("picture-not-saved"), savePicture(format));
  }
}

// Stopping the server, and the page that waits for its return.

import { ask } from "../core/api.js";
import { button, find } from "../core/dom.js";
import { state, watch } from "../core/state.js";
import { awaitServer } from "../game/flow.js";
import { synchronise } from "../storage/archive.js";
import { storeNow } from "../storage/keeper.js";

const dialog = find("quit-dialog", HTMLDialogElement);

/** @param {boolean} hasQuit */
function showFarewell(hasQuit) {
  for (const part of document.querySelectorAll("header, main")) part.toggleAttribute("hidden", hasQuit);
  find("farewell").hidden = !hasQuit;
}

async function quit() {
  await storeNow().then(synchronise);
  // A server that does not answer has stopped already.
  await ask("quit", {}).catch(() => {});
  awaitServer();
  dialog.close();
  showFarewell(true);
}

export function offerQuit() {
  button("quit").hidden = false;
  button("quit").onclick = () => dialog.showModal();
  button("quit-cancel").onclick = () => dialog.close();
  button("quit-confirm").onclick = quit;
  watch(
    () => [state.connected],
    () => state.connected && showFarewell(false),
  );
}

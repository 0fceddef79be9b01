// The static site while its engine is on the way, and when a newer build of it has come.

import { button, find } from "../core/dom.js";
import { state, update, watch } from "../core/state.js";
import { fetchEngine } from "../core/transport.js";
import { play } from "../game/actions.js";

/** @param {() => void} install */
function offerUpdate(install) {
  find("update").hidden = false;
  button("update-now").onclick = install;
}

function draw() {
  const { download } = state;
  Object.assign(find("download"), { hidden: !download, value: download?.share ?? 0 });
  // What is written now could not be kept yet.
  find("moves-card").inert = download !== null;
}

export function followDownload() {
  watch(() => [state.download], draw);
  fetchEngine((download) => update({ download }), offerUpdate);
}

/** A tap that came before the engine is played once there is a game to play it in. */
export const playPending = () =>
  watch(
    () => [state.download === null],
    () => {
      const { download, pending } = state;
      if (!download && pending) play(pending).then(() => update({ pending: null }));
    },
  );

// Keeps the game as it changes, and finds it again when the page loads.

import { starting } from "./actions.js";
import { fromAddress } from "./address.js";
import { Unreachable } from "./api.js";
import { DEFAULT_LEVEL, HUMAN } from "./choices.js";
import { change, tryChange } from "./flow.js";
import { newGame, newId } from "./game.js";
import { reason, tell } from "./messages.js";
import { state, watch } from "./state.js";
import { addressOf, keepAsRecent, keepInTab, recentGames, tabsGame } from "./storage.js";

const showAddress = () => history.replaceState(null, "", addressOf(state));

/**
 * A kept game may still be open in another tab, so it goes on under a new id.
 * @param {Kept} kept
 * @returns {Partial<State>}
 */
export const resuming = (kept) => ({ ...kept, game: { ...kept.game, id: newId() }, detour: null });

/** Whether the address held a position, which is now on the board. */
async function followAddress() {
  const { hash } = location;
  if (!hash) return false;
  const known = recentGames().find((kept) => addressOf(kept) === hash);
  try {
    await tryChange(() => (known ? resuming(known) : starting(fromAddress(hash))));
    return true;
  } catch (error) {
    tell(`The address holds no position. ${reason(error)}.`);
    return false;
  }
}

/** The address wins, then the tab's own game, then the latest of any tab. */
async function restore() {
  const own = tabsGame();
  if (!(own && addressOf(own) === location.hash) && (await followAddress())) return;
  const [latest] = recentGames();
  const fresh = starting(newGame({ players: { black: HUMAN, white: DEFAULT_LEVEL } }));
  try {
    await tryChange(() => own ?? (latest ? resuming(latest) : fresh));
  } catch (error) {
    if (error instanceof Unreachable) throw error;
    await change(() => fresh);
  }
}

export async function keepGames() {
  watch(
    () => [state.game, state.shown, state.paused],
    () => keepInTab(state),
  );
  watch(
    () => [state.view, state.game.marks],
    () => {
      keepAsRecent(state);
      showAddress();
    },
  );
  addEventListener("hashchange", () => followAddress().then(showAddress));
  await restore();
}

// Growing the book. It has a search of its own, so the user can look around meanwhile, and any tab can stop it.

import { stream, Unreachable } from "../core/api.js";
import { button, enable, find } from "../core/dom.js";
import { t } from "../core/language.js";
import { tell } from "../core/notices.js";
import { reason } from "../core/problems.js";
import { state, watch } from "../core/state.js";
import { positionAt } from "../game/game.js";
import { lookUp } from "./book.js";

/** It carries a count of positions stored, null at the end, "stop", or a new tab's "ask". */
const tabs = new BroadcastChannel("shisan.growing");

/** Set in the tab that runs the search. @type {AbortController | null} */
let search = null;
/** Null unless the book grows. @type {number | null} */
let stored = null;

function draw() {
  const isGrowing = stored !== null;
  find("growth").hidden = !isGrowing;
  find("growth-count").textContent = t("grown", { count: stored ?? 0 });
  button("grow").textContent = t(isGrowing ? "grow-stop" : "grow-from-here");
  button("grow").hidden = !isGrowing && state.bookInfo?.read_only === true;
  enable("grow", isGrowing || !state.view.outcome);
}

/** @param {number | null} count */
function show(count) {
  stored = count;
  draw();
  lookUp();
}

/** @param {number | null} count */
function report(count) {
  tabs.postMessage(count);
  show(count);
}

async function grow() {
  const { signal } = (search = new AbortController());
  report(0);
  try {
    for await (const reply of stream("grow", { position: positionAt(state) }, signal)) report(reply.stored);
    tell(t("grow-decided"));
  } catch (error) {
    if (!signal.aborted) tell(`${t(error instanceof Unreachable ? "grow-stopped" : "grow-refused")} ${reason(error)}`);
  }
  search = null;
  report(null);
}

function stop() {
  if (search) return search.abort();
  tabs.postMessage("stop");
  // The tab that ran it may have crashed, and would never answer.
  report(null);
}

export function offerGrowing() {
  button("grow").onclick = () => (stored === null ? grow() : stop());
  button("growth-stop").onclick = stop;
  tabs.onmessage = ({ data }) => {
    if (data === "stop") search?.abort();
    else if (data === "ask" && search) tabs.postMessage(stored);
    else if (data !== "ask" && !search) show(data);
  };
  tabs.postMessage("ask");
  addEventListener("pagehide", () => {
    if (search) tabs.postMessage(null);
    search?.abort();
  });
  watch(() => [state.view, state.bookInfo], draw);
}

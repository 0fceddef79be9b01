// Growing the book. It has a search of its own, so the user can look around meanwhile, and any tab can stop it.

import { stream, Unreachable } from "../core/api.js";
import { button, enable, find } from "../core/dom.js";
import { reason, tell } from "../core/notices.js";
import { state, watch } from "../core/state.js";
import { positionAt } from "../game/game.js";
import { lookUp } from "./book.js";
import { grouped } from "./words.js";

/** It carries a count of positions stored, null at the end, "stop", or a new tab's "ask". */
const tabs = new BroadcastChannel("shisan.growing");

/** Set in the tab that runs the search. @type {AbortController | null} */
let search = null;
/** Null unless the book grows. @type {number | null} */
let stored = null;

function draw() {
  const isGrowing = stored !== null;
  find("growth").hidden = !isGrowing;
  find("growth-count").textContent = `${grouped(stored ?? 0)} stored`;
  button("grow").textContent = isGrowing ? "Stop growing" : "Grow from here";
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
    tell("The position is decided, so the book has nothing to add there.");
  } catch (error) {
    if (!signal.aborted)
      tell(`The book ${error instanceof Unreachable ? "has stopped growing" : "cannot grow"}. ${reason(error)}.`);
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

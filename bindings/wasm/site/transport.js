// How the page's questions reach the engine on the static site: in workers.

import { Runner, Unloadable } from "../js/runner.js";
import { downloadEngine, pause, refresh } from "./download.js";
import { watchUpdates } from "./updates.js";

export const hasServer = false;

/** @type {import("./download.js").OnProgress} */
let report = () => {};
/** @type {(module: WebAssembly.Module) => void} */
let provide = () => {};
/** @type {Promise<WebAssembly.Module>} */
const compiled = new Promise((resolve) => (provide = resolve));
// The page has one search at a time, and a review beside it. Neither may hold up the rules.
const [rules, searches, reviews] = [0, 1, 2].map(() => new Runner(compiled));
/** A proof file is kept by the worker that answers by it. */
const SEARCHES = ["proof", "search", "heat", "solve", "answer", "opening-step", "outlook", "try"];

/**
 * @param {typeof report} onProgress gets null once the engine is there
 * @param {(install: () => void) => void} onUpdate
 */
export async function fetchEngine(onProgress, onUpdate) {
  report = onProgress;
  rules.start();
  provide(await downloadEngine(report));
  report(null);
  // Not before, or it would fetch the engine a second time. The board works without it.
  watchUpdates(onUpdate).catch(() => {});
}

/**
 * A worker's script is a download too.
 * @param {() => Promise<unknown>} run
 */
async function persistently(run) {
  for (let failures = 0; ; failures += 1) {
    try {
      return await run();
    } catch (error) {
      if (!(error instanceof Unloadable)) throw error;
      report({ share: 1, fault: "line" });
      await pause(failures).then(() => refresh("worker.js"));
      report(null);
    }
  }
}

/**
 * The lines of a reply, as they come. Aborting stops the search.
 * @param {string} route
 * @param {Blob | string} body
 * @param {AbortSignal} [signal]
 * @returns {AsyncGenerator<string>}
 */
export async function* replyLines(route, body, signal) {
  const runner = route === "review" ? reviews : SEARCHES.includes(route) ? searches : rules;
  /** @type {ReadableStream<string>} */
  const lines = new ReadableStream({
    start(stream) {
      const onLine = (/** @type {string} */ line) => stream.enqueue(line);
      persistently(() => runner.run({ kind: "answer", route, body }, onLine, signal)).then(
        () => stream.close(),
        (error) => stream.error(error),
      );
    },
  });
  const reader = lines.getReader();
  for (let line; (line = (await reader.read()).value) !== undefined;) yield line;
}

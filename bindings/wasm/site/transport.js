// How the page's questions reach the engine on the static site: in workers.

import { Runner } from "../js/runner.js";

export const hasServer = false;

/**
 * @param {RequestCache} cache
 * @returns {Promise<WebAssembly.Module>}
 */
async function compile(cache) {
  const unpacker = new Worker("unpacker.js");
  /** @type {Promise<WebAssembly.Module | string>} */
  const answer = new Promise((resolve) => {
    unpacker.onmessage = ({ data }) => resolve(data);
    unpacker.onerror = () => resolve("its worker does not start");
  });
  const response = await fetch("shisan.bin", { cache });
  if (!response.ok) throw new Error(`the engine cannot be loaded: the host answered ${response.status}`);
  const packed = await response.arrayBuffer();
  unpacker.postMessage(packed, [packed]);
  const module = await answer.finally(() => unpacker.terminate());
  if (typeof module === "string") throw new Error(`the engine cannot be loaded: ${module}`);
  return module;
}

// The browser's own cache may hold an engine that was half-written during a deploy.
const compiled = compile("default").catch(() => compile("reload"));
// The page has one search at a time, and a review beside it. Neither may hold up the rules.
const [rules, searches, reviews] = [0, 1, 2].map(() => new Runner(compiled));
rules.start();
const SEARCHES = ["search", "heat", "solve", "answer", "opening-step"];

// Not before, or it would fetch the engine a second time. The board works without it.
compiled.then(() => navigator.serviceWorker?.register("service-worker.js")).catch(() => {});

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
      runner.run({ kind: "answer", route, body }, onLine, signal).then(
        () => stream.close(),
        (error) => stream.error(error),
      );
    },
  });
  const reader = lines.getReader();
  for (let line; (line = (await reader.read()).value) !== undefined;) yield line;
}

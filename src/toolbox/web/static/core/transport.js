// How a question reaches the engine behind `shisan play`. The static site has its own in this file's place.

export const hasServer = true;

/**
 * The server has the engine, so nothing is fetched and there is no progress to report.
 * @type {(onProgress: (download: State["download"]) => void, onUpdate: (install: () => void) => void) => void}
 */
export const fetchEngine = () => {};

/**
 * The lines of a reply, as they come. Aborting closes the connection, which stops the search.
 * A server that is gone ends the lines early.
 * @param {string} route
 * @param {Blob | string} body
 * @param {AbortSignal} [signal]
 * @returns {AsyncGenerator<string>}
 */
export async function* replyLines(route, body, signal) {
  const response = await fetch(`api/${route}`, { method: "POST", body, signal }).catch(() => null);
  const reader = response?.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk; (chunk = (await reader?.read().catch(() => null))?.value) !== undefined;) {
    const lines = (rest + chunk).split("\n");
    rest = lines.pop() ?? "";
    yield* lines;
  }
}

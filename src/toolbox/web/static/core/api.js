// Asking the engine. It keeps no game, so each question carries its position.

import { replyLines } from "./transport.js";

/** The server did not answer. */
export class Unreachable extends Error {
  constructor() {
    super("Shisan is not running");
  }
}

/** The server runs as many searches as it will. */
export class Busy extends Error {}

/**
 * The lines of a reply, as they come. Aborting stops the search.
 * @param {string} route
 * @param {object} body a Blob, or what to send as JSON
 * @param {AbortSignal} [signal]
 * @returns {AsyncGenerator<any>}
 */
export async function* stream(route, body, signal) {
  for await (const line of replyLines(route, body instanceof Blob ? body : JSON.stringify(body), signal)) {
    signal?.throwIfAborted();
    const reply = JSON.parse(line);
    if (reply.error) throw reply.busy ? new Busy(reply.error) : new Error(reply.error);
    if (reply.done) return;
    yield reply;
  }
  signal?.throwIfAborted();
  throw new Unreachable();
}

/**
 * The last line of a reply.
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function ask(route, body, signal) {
  let last;
  for await (const reply of stream(route, body, signal)) last = reply;
  return last;
}

// Asking the server. It keeps no game, so each request carries its position.

/** The server did not answer. */
export class Unreachable extends Error {
  constructor() {
    super("Shisan is not running");
  }
}

/** The server runs as many searches as it will. */
export class Busy extends Error {}

/**
 * The lines of a reply, as they come. Aborting closes the connection, which stops the search.
 * @param {string} route
 * @param {object} body a Blob, or what to send as JSON
 * @param {AbortSignal} [signal]
 * @returns {AsyncGenerator<any>}
 */
export async function* stream(route, body, signal) {
  /** @returns {never} */
  const lost = () => {
    signal?.throwIfAborted();
    throw new Unreachable();
  };
  const request = { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body), signal };
  const response = await fetch(`api/${route}`, request).catch(lost);
  const reader = (response.body ?? lost()).pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  for (;;) {
    const { value, done } = await reader.read().catch(lost);
    if (done) return lost();
    const lines = (text + value).split("\n");
    text = lines.pop() ?? "";
    for (const line of lines) {
      signal?.throwIfAborted();
      const reply = JSON.parse(line);
      if (reply.error) throw reply.busy ? new Busy(reply.error) : new Error(reply.error);
      if (reply.done) return;
      yield reply;
    }
  }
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

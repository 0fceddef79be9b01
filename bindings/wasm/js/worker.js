// The worker's side of a Runner. It takes the compiled module, and then one job at a time.

import { answer, Engine, initSync, verify } from "../native/shisan.js";
import { watching } from "./flag.js";
import { host } from "./host.js";
import { threads } from "./node.js";

/** @import { Job, Message } from "./runner.js" */

const port = /** @type {MessagePort} */ (/** @type {unknown} */ (threads?.parentPort ?? globalThis));
/** @param {Message} message */
const post = (message) => port.postMessage(message);

/** @type {Engine | undefined} */
let engine;

/** @param {Blob | string} body */
const bytes = async (body) =>
  typeof body === "string" ? new TextEncoder().encode(body) : new Uint8Array(await body.arrayBuffer());

/** @param {Job} job */
async function work(job) {
  if (job.kind === "answer") return answer(job.route, await bytes(job.body));
  if (job.kind === "verify") return verify(job.file);
  engine ??= new Engine(job.megabytes);
  return job.kind === "clear" ? engine.clear() : engine[job.kind](job.subject, job.request);
}

host.send = (line) => post({ line });

port.addEventListener("message", async ({ data: { module, job, token } }) => {
  try {
    initSync({ module });
    host.isStopped = watching(token);
    post({ result: (await work(job)) ?? "" });
  } catch (error) {
    const isFatal = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
    post({ error: host.panic || (error instanceof Error ? error.message : String(error)), isFatal });
  }
});

// Runs jobs in a worker, one after another. A stopped job leaves the worker and its memory as they are.

import { newFlag } from "./flag.js";
import { threads } from "./node.js";

/**
 * @typedef {{kind: "answer", route: string, body: Blob | string}
 *   | {kind: "search" | "solve" | "defences" | "review", megabytes: number, subject: string, request: string}
 *   | {kind: "verify", file: Uint8Array}
 *   | {kind: "clear", megabytes: number}} Job
 * @typedef {ReturnType<typeof newFlag>} Flag
 * @typedef {{line?: string, result?: string, error?: string, isFatal?: boolean, isUnloadable?: boolean}} Message
 * @typedef {{postMessage(message: object): void, terminate(): unknown, ref?(): void, unref?(): void}} Thread
 */

/** The worker's script did not arrive, or did not run. */
export class Unloadable extends Error {}

/** @param {string} name */
const beside = (name) => new URL(name, import.meta.url);

/**
 * @param {(message: Message) => void} onMessage
 * @returns {Thread}
 */
function startWorker(onMessage) {
  /** @param {{message?: string}} cause */
  const onError = ({ message }) =>
    onMessage({ error: message ?? "the engine's worker cannot load", isFatal: true, isUnloadable: true });
  if (threads) {
    // The program's own options, such as --input-type, may not suit a worker.
    return new threads.Worker(beside("worker.js"), { execArgv: [] }).on("message", onMessage).on("error", onError);
  }
  // A worker must have the page's origin, which a package on a CDN has not.
  const isForeign = beside("").origin !== location.origin;
  const stub = () => new Blob([`import ${JSON.stringify(beside("worker.js"))}`], { type: "text/javascript" });
  const worker = isForeign
    ? new Worker(URL.createObjectURL(stub()), { type: "module" })
    : new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => onMessage(data);
  worker.onerror = (event) => {
    event.preventDefault();
    onError(event);
  };
  return worker;
}

export class Runner {
  #module;
  /** @type {Thread | undefined} */
  #worker;
  /** Settles when every job so far has ended. @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {(message: Message) => void} */
  #onMessage = () => {};
  /** One for each job that has not ended. @type {Set<() => void>} */
  #stops = new Set();
  /** A browser takes a while to make one, so it serves until it is raised. @type {Flag | undefined} */
  #flag;
  #isClosed = false;

  /** @param {WebAssembly.Module | Promise<WebAssembly.Module>} module */
  constructor(module) {
    this.#module = module;
  }

  /**
   * Rejects at once if `signal` aborts or `onLine` throws; the job then ends by itself.
   * @param {Job} job
   * @param {(line: string) => void} onLine
   * @param {AbortSignal} [signal]
   * @returns {Promise<string>}
   */
  run(job, onLine, signal) {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      let [isWanted, isStopped, isRunning] = [true, false, false];
      const stop = () => {
        isStopped = true;
        if (isRunning) this.#raiseFlag();
      };
      /** @param {unknown} reason */
      const abandon = (reason) => {
        isWanted = false;
        stop();
        reject(reason);
      };
      const abort = () => abandon(signal?.reason);
      /** @param {string} line */
      const pass = (line) => {
        try {
          if (isWanted) onLine(line);
        } catch (error) {
          abandon(error);
        }
      };
      signal?.addEventListener("abort", abort);
      this.#stops.add(stop);
      this.#queue = this.#queue
        .then(async () => {
          const module = await this.#module;
          if (!isWanted) return;
          const { token } = (this.#flag ??= newFlag());
          isRunning = true;
          if (isStopped) stop();
          resolve(await this.#perform({ module, job, token }, pass));
        })
        .catch(reject)
        .finally(() => {
          signal?.removeEventListener("abort", abort);
          this.#stops.delete(stop);
        });
    });
  }

  /** The first job would do this, but a worker takes a while to load. */
  start() {
    return (this.#worker ??= startWorker((message) => {
      if (message.isFatal) this.#discardWorker();
      this.#onMessage(message);
    }));
  }

  /** Makes every job so far return what it has. */
  stop() {
    for (const stop of this.#stops) stop();
  }

  close() {
    this.#isClosed = true;
    this.#raiseFlag();
    this.#onMessage({ error: "the engine is closed", isFatal: true });
    this.#discardWorker();
  }

  /**
   * @param {object} order
   * @param {(line: string) => void} onLine
   * @returns {Promise<string>}
   */
  #perform(order, onLine) {
    if (this.#isClosed) throw new Error("the engine is closed");
    const worker = this.start();
    return new Promise((resolve, reject) => {
      this.#onMessage = ({ line, result, error, isUnloadable }) => {
        if (line !== undefined) return onLine(line);
        // An idle worker does not keep Node alive.
        worker.unref?.();
        if (result === undefined) reject(new (isUnloadable ? Unloadable : Error)(error));
        else resolve(result);
      };
      worker.ref?.();
      worker.postMessage(order);
    });
  }

  #raiseFlag() {
    this.#flag?.raise();
    this.#flag = undefined;
  }

  #discardWorker() {
    this.#worker?.terminate();
    this.#worker = undefined;
  }
}

#!/usr/bin/env node
// The Gomocup protocol on standard input and output. A worker runs the engine, so that this thread
// can read while it searches.

import { readFileSync } from "node:fs";
import { isMainThread, parentPort, receiveMessageOnPort, Worker, workerData } from "node:worker_threads";
import { initSync, serve } from "../native/shisan.js";
import { compile } from "./compiled.js";
import { host } from "./host.js";

const HELP = `A gomoku, renju and caro engine. It speaks the Gomocup protocol on standard input and output.

Usage: pbrain-shisan [--help] [--version]

Example: type START 15, then BEGIN, then TURN 8,8 for your own move; END quits.`;

/** @param {string} argument */
function explain(argument) {
  if (["-h", "--help"].includes(argument)) return console.log(HELP);
  if (["-V", "--version"].includes(argument)) {
    const { version } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));
    return console.log(`pbrain-shisan ${version}`);
  }
  console.error(`error: unknown argument ${JSON.stringify(argument)}; try --help`);
  process.exitCode = 2;
}

function relay() {
  /** Counts the chunks of input, for the worker to wait on. */
  const posted = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(new URL(import.meta.url), { workerData: posted });
  /** @param {Buffer | null} chunk */
  const post = (chunk) => {
    worker.postMessage(chunk);
    Atomics.add(posted, 0, 1);
    Atomics.notify(posted, 0);
  };
  // One chunk is under way at a time, so that endless input takes bounded memory.
  process.stdin.on("data", (/** @type {Buffer} */ chunk) => (process.stdin.pause(), post(chunk)));
  process.stdin.on("end", () => post(null)).on("error", () => post(null));
  worker.on("message", (text) => (text === null ? process.stdin.resume() : process.stdout.write(text)));
  worker.on("exit", () => process.stdin.destroy());
  // A reader that has gone wanted no more.
  process.stdout.on("error", () => process.exit());
}

/**
 * @param {import("node:worker_threads").MessagePort} port
 * @param {Int32Array} posted
 */
async function play(port, posted) {
  let taken = 0;
  host.send = (text) => port.postMessage(text);
  host.receive = (wait) => {
    while (Atomics.load(posted, 0) === taken) {
      if (!wait) return new Uint8Array();
      Atomics.wait(posted, 0, taken);
    }
    taken += 1;
    port.postMessage(null);
    return receiveMessageOnPort(port)?.message ?? undefined;
  };
  initSync({ module: await compile() });
  serve();
}

// Yixin-Board passes this one.
const argument = process.argv.slice(2).find((argument) => argument !== "--force-utf8");
if (!isMainThread && parentPort) await play(parentPort, workerData);
else if (argument === undefined) relay();
else explain(argument);

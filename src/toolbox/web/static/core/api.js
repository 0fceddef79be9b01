// Asking the engine. It keeps no game, so each question carries its position.

import { t } from "./language.js";
import { describe } from "./problems.js";
import { replyLines } from "./transport.js";

/**
 * What a route takes, and a line of its answer. The first part of a longer name stands for it.
 * @template {string} Route
 * @typedef {Route extends "proof" ? [Blob, Claim] : Route extends keyof Routes ? Routes[Route] : Route extends `${infer Head extends keyof Routes}/${string}` ? [Blob, Routes[Head][1]] : [object, any]} Exchange
 */

/** The server did not answer. */
export class Unreachable extends Error {
  constructor() {
    super(t("not-running"));
  }
}

/** The server runs as many searches as it will. */
export class Busy extends Error {}

/**
 * The lines of a reply, as they come. Aborting stops the search.
 * @template {string} Route
 * @param {Route} route
 * @param {Exchange<Route>[0]} body a Blob, or what to send as JSON
 * @param {AbortSignal} [signal]
 * @returns {AsyncGenerator<Exchange<Route>[1]>}
 */
export async function* stream(route, body, signal) {
  for await (const line of replyLines(route, body instanceof Blob ? body : JSON.stringify(body), signal)) {
    signal?.throwIfAborted();
    const reply = JSON.parse(line);
    /** @type {{error?: string, problem?: Problem}} */
    const { error, problem } = reply;
    if (error) throw new (problem?.cause.code === "busy" ? Busy : Error)(problem ? describe(problem) : error);
    if (reply.done) return;
    yield reply;
  }
  signal?.throwIfAborted();
  throw new Unreachable();
}

/**
 * The last line of a reply.
 * @template {string} Route
 * @param {Route} route
 * @param {Exchange<Route>[0]} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<Exchange<Route>[1]>}
 */
export async function ask(route, body, signal) {
  /** @type {any} */
  let last;
  for await (const reply of stream(route, body, signal)) last = reply;
  return last;
}

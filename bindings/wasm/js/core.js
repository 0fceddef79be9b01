// The module on the caller's own thread, for what takes no search.

import initialise from "../native/shisan.js";
import { compile } from "./compiled.js";
import { host } from "./host.js";

export const compiled = await compile();
await initialise({ module_or_path: compiled });

/**
 * The result of a call into the module, and what it sent meanwhile.
 * @template T
 * @param {() => T} call
 * @returns {[T, string[]]}
 */
export function collecting(call) {
  /** @type {string[]} */
  const sent = [];
  host.send = (text) => sent.push(text);
  return [call(), sent];
}

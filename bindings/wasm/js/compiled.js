// The module, compiled once for this thread and all its workers.

import { files } from "./node.js";

/** @returns {Promise<WebAssembly.Module>} */
export async function compile() {
  const address = new URL("../native/shisan_bg.wasm", import.meta.url);
  if (files) return WebAssembly.compile(files.readFileSync(address));
  const response = await fetch(address);
  if (!response.ok) throw new Error(`cannot load ${address}: the server answered ${response.status}`);
  // Compiling a stream needs a media type that not every host sends.
  return WebAssembly.compile(await response.arrayBuffer());
}

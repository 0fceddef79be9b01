// A worker that unpacks and compiles the engine, while the page's own thread draws the board.

/** @param {ArrayBuffer} packed */
async function compile(packed) {
  const unpacked = new Response(packed).body?.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

// What has passed gzip's checksum is whole, so then only the browser can be at fault.
const fault = (/** @type {unknown} */ error) =>
  error instanceof WebAssembly.CompileError || error instanceof ReferenceError ? "browser" : "line";

onmessage = ({ data }) => compile(data).then(postMessage, (error) => postMessage(fault(error)));

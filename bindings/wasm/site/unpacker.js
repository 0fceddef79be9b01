// A worker that unpacks and compiles the engine, while the page's own thread draws the board.

/** @param {ArrayBuffer} packed */
async function compile(packed) {
  const unpacked = new Response(packed).body?.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

onmessage = ({ data }) => compile(data).then(postMessage, (error) => postMessage(String(error)));

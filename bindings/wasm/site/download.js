// Fetches the engine over a line that may be slow, or break.

/** The build fills it in, since a host need not say. */
const ENGINE_BYTES = Number(process.env.ENGINE_BYTES);
/** A download that brings nothing for this long is begun again. */
const STALLED_MS = 15_000;
const PAUSES_MS = [0, 1000, 2000, 4000, 8000];

/** @typedef {(download: {share: number, fault?: "line" | "browser"} | null) => void} OnProgress */

/**
 * Waits longer after each failure, or until the line is back.
 * @param {number} failures the earlier ones
 */
export const pause = (failures) =>
  new Promise((resolve) => {
    setTimeout(resolve, PAUSES_MS[failures] ?? PAUSES_MS.at(-1));
    addEventListener("online", resolve, { once: true });
  });

/**
 * @param {RequestCache} cache
 * @param {(share: number) => void} onShare
 */
async function fetchPacked(cache, onShare) {
  const stall = new AbortController();
  const expectMore = () => setTimeout(() => stall.abort(), STALLED_MS);
  let [timer, received] = [expectMore(), 0];
  const counter = new TransformStream({
    transform(chunk, stream) {
      clearTimeout(timer);
      timer = expectMore();
      onShare(Math.min(1, (received += chunk.length) / ENGINE_BYTES));
      stream.enqueue(chunk);
    },
  });
  try {
    const { ok, body } = await fetch("shisan.bin", { cache, signal: stall.signal });
    return ok ? await new Response(body?.pipeThrough(counter)).arrayBuffer() : null;
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/**
 * @param {RequestCache} cache
 * @param {(share: number) => void} onShare
 * @returns {Promise<WebAssembly.Module | "line" | "browser">} or what is at fault
 */
async function attempt(cache, onShare) {
  const unpacker = new Worker("unpacker.js");
  const answer = new Promise((resolve) => {
    unpacker.onmessage = ({ data }) => resolve(data);
    unpacker.onerror = (event) => {
      event.preventDefault();
      refresh("unpacker.js").then(() => resolve("line"));
    };
  });
  const packed = await fetchPacked(cache, onShare);
  if (packed) unpacker.postMessage(packed, [packed]);
  return Promise.resolve(packed ? answer : "line").finally(() => unpacker.terminate());
}

/**
 * The browser's cache may hold a file that was half-written during a deploy.
 * @param {string} file
 */
export const refresh = (file) =>
  fetch(file, { cache: "reload" })
    .then((response) => response.blob())
    .catch(() => {});

/**
 * It tries until it has the engine. In a browser that cannot run it, it never resolves.
 * @param {OnProgress} onProgress
 * @returns {Promise<WebAssembly.Module>}
 */
export async function downloadEngine(onProgress) {
  onProgress({ share: 0 });
  for (let failures = 0; ; failures += 1) {
    /** @type {"line" | undefined} */
    const fault = failures > 0 ? "line" : undefined;
    const result = await attempt(fault ? "reload" : "default", (share) => onProgress({ share, fault }));
    if (typeof result !== "string") return result;
    onProgress({ share: 0, fault: result === "browser" ? "browser" : "line" });
    await (result === "browser" ? new Promise(() => {}) : pause(failures));
  }
}

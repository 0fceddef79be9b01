// A flag that a worker can see while it is busy, and so takes no messages.
//
// That is shared memory where there is any. A page that lacks the headers for it has one other
// thing that a worker can read at once: a blob's address, which the page revokes.

const POLL_MS = 40;

/** @typedef {Int32Array | string} Token */

/** @returns {{token: Token, raise: () => void}} */
export function newFlag() {
  if (typeof SharedArrayBuffer === "function" && globalThis.crossOriginIsolated !== false) {
    const token = new Int32Array(new SharedArrayBuffer(4));
    return { token, raise: () => Atomics.store(token, 0, 1) };
  }
  const token = URL.createObjectURL(new Blob());
  return { token, raise: () => URL.revokeObjectURL(token) };
}

/** @param {string} address */
function exists(address) {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", address, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

/** A content security policy may forbid it, which must not look like a raised flag. @type {boolean | undefined} */
let canReadBlobs;

/**
 * The worker's side: a test of whether the flag is up, which is cheap to call often.
 * @param {Token} token
 * @returns {() => boolean}
 */
export function watching(token) {
  if (typeof token !== "string") return () => Atomics.load(token, 0) === 1;
  let due = performance.now() + POLL_MS;
  return () => {
    if (performance.now() < due) return false;
    due = performance.now() + POLL_MS;
    return (canReadBlobs ??= exists(URL.createObjectURL(new Blob()))) && !exists(token);
  };
}

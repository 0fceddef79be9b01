// Keeps the whole site for use offline. A new build takes over once the old one's tabs are closed,
// or when the user asks, so a page never mixes the files of two. A file that is not the build's, as
// during a deploy, fails the installation, and the browser tries again at the next visit.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** The build fills it in, with each file's hash. @type {{version: string, files: Record<string, string>}} */
const BUILD = { version: "", files: {} };

// Other sites may share the origin.
const PREFIX = `shisan ${worker.registration.scope} `;
const CACHE = PREFIX + BUILD.version;

/**
 * A host that dates its files to the second calls a half-written one unchanged, so the second try asks anew.
 * @param {Cache} cache
 * @param {string} file
 * @param {string} integrity
 */
function keep(cache, file, integrity) {
  const add = (/** @type {RequestCache} */ mode) => cache.add(new Request(file, { cache: mode, integrity }));
  return add("no-cache").catch(() => add("reload"));
}

async function fetchAll() {
  const cache = await caches.open(CACHE);
  const files = Object.entries({ "./": BUILD.files["index.html"], ...BUILD.files });
  await Promise.all(files.map(([file, integrity]) => keep(cache, file, integrity)));
}

async function takeOver() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all([worker.clients.claim(), ...old.map((name) => caches.delete(name))]);
}

/** @param {Request} request */
async function respond(request) {
  const kept = await caches.match(request, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true });
  // Some hosts redirect index.html to its folder, and a navigation may not be given a redirected answer.
  return kept ? (kept.redirected ? new Response(kept.body, kept) : kept) : fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(fetchAll()));
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));

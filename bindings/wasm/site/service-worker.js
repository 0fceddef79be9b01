// Keeps the whole site for use offline. A new build takes over once the old one's tabs are closed,
// so a page never mixes the files of two.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** The build fills it in. @type {{version: string, files: string[]}} */
const BUILD = { version: "", files: [] };

// Other sites may share the origin.
const PREFIX = `shisan ${worker.registration.scope} `;
const CACHE = PREFIX + BUILD.version;

async function fetchAll() {
  const cache = await caches.open(CACHE);
  await cache.addAll(["./", ...BUILD.files].map((file) => new Request(file, { cache: "no-cache" })));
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
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));

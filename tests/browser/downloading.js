// The static site over a line that is slow or breaks, and when a new build has come.

import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { serveFolder } from "./file-server.js";
import { SITE, siteScenario } from "./harness.js";

const FAILED_LOAD =
  /Failed to (load|read)|ERR_|NetworkError|Loading failed|integrity|SyntaxError|ServiceWorker|Loading Worker/i;
const half = (content) => content.subarray(0, content.length >> 1);

/**
 * A scenario on a host of its own.
 * @param {string} name
 * @param {(visit: (hash?: string) => Promise<import("./tab.js").Tab>, faults: Map<string, Function>) => Promise<void>} run
 * `faults` says what becomes of a file's content; the tab is not waited for
 */
const hosted = (name, run) =>
  siteScenario(
    name,
    async (open) => {
      const faults = new Map();
      const host = await serveFolder(SITE, (file, content) => (faults.has(file) ? faults.get(file)(content) : content));
      await run((hash = "") => open(host.url + hash, false), faults).finally(host.stop);
    },
    { expected: FAILED_LOAD },
  );

hosted("the board shows before any script has come", async (visit, faults) => {
  faults.set("main.js", () => () => {});
  const tab = await visit();
  await tab.page.waitForSelector("#first-grid");
});

hosted(
  "while the engine is on its way, the board shows a link's stones and the progress, and takes a tap",
  async (visit, faults) => {
    let finish;
    faults.set("shisan.bin", (content) => (response) => {
      response.write(half(content));
      finish = () => response.end(content.subarray(content.length >> 1));
    });
    const tab = await visit("#moves=h8i9&seats=human-1");
    await tab.hasStones(2);
    await tab.status("Loading the engine");
    await tab.sees("#detail", /^(49|50)%$/);
    await tab.click("a1 g9");
    assert.deepEqual(await tab.points(".pending"), ["g9"]);
    faults.clear();
    finish();
    await tab.hasStones(4);
    await tab.status("Your turn");
    assert.match(await tab.moves(), /^h8i9g9/);
    assert.deepEqual(await tab.points(".pending"), []);
  },
);

for (const [file, how, fault] of [
  ["shisan.bin", "is refused", () => (response) => response.writeHead(503).end()],
  ["shisan.bin", "breaks off", (content) => (response) => response.write(half(content), () => response.destroy())],
  ["shisan.bin", "stalls", (content) => (response) => response.write(half(content))],
  ["unpacker.js", "is refused", () => (response) => response.writeHead(503).end()],
  ["worker.js", "is cut short", half],
]) {
  hosted(`when ${file} ${how}, the page says so and tries again`, async (visit, faults) => {
    faults.set(file, fault);
    const tab = await visit();
    await tab.status("The download failed");
    await tab.click("h8");
    faults.clear();
    await tab.hasStones(2);
    await tab.status("Your turn");
  });
}

hosted("a browser that cannot compile the engine is told so", async (visit, faults) => {
  faults.set("shisan.bin", () => gzipSync("no module that it knows"));
  const tab = await visit();
  await tab.status("This browser cannot run the engine");
});

for (const file of ["main.js", "locales/en.json"]) {
  hosted(`half of ${file} does not stay in the browser's cache`, async (visit, faults) => {
    faults.set(file, (content) => faults.delete(file) && half(content));
    const tab = await visit();
    await tab.status("Your turn");
    assert.equal(faults.size, 0);
  });
}

hosted("a new build says that it is waiting, and takes over with the game kept", async (visit, faults) => {
  const tab = await visit("#h8i9");
  await tab.isLoaded();
  await tab.page.waitForFunction(() => navigator.serviceWorker.controller);
  assert.ok(!(await tab.page.isVisible("#update")));
  await tab.page.fill("#comment", "kept");
  faults.set("service-worker.js", (content) => (response) => {
    response.setHeader("Content-Type", "text/javascript");
    response.end(String(content).replace(/"version":"\w+"/, '"version":"next"'));
  });
  await tab.page.evaluate(async () => void (await navigator.serviceWorker.ready).update());
  await Promise.all([tab.page.waitForEvent("load"), tab.press("Update")]);
  await tab.isLoaded();
  assert.equal(await tab.page.inputValue("#comment"), "kept");
  assert.ok(!(await tab.page.isVisible("#update")));
  await tab.page.waitForFunction(async () => (await caches.keys()).every((name) => name.endsWith("next")));
});

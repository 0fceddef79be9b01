// What only the static site has.

import assert from "node:assert/strict";
import { serveFolder } from "./file-server.js";
import { SITE, siteScenario } from "./harness.js";

siteScenario("the site plays with its host gone, after one visit", async (open) => {
  const host = await serveFolder(SITE);
  const first = await open(host.url);
  await first.page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  await first.page.close();
  host.stop();
  const tab = await open(`${host.url}?from=home#size=9`);
  await tab.newGame({ mode: "As black", level: 2 });
  await tab.click("h8");
  await tab.hasStones(2);
  assert.ok(!(await tab.page.isVisible("#quit")));
  const manifest = await tab.page.evaluate(async () =>
    (await fetch(document.querySelector("link[rel=manifest]").href)).json(),
  );
  assert.equal(manifest.display, "standalone");
});

siteScenario(
  "a search is stopped with no special headers, and its worker lives on",
  async (open) => {
    const tab = await open();
    await tab.newGame({ mode: "As black", level: 6 });
    await tab.click("a1");
    await tab.status("White is thinking");
    // The worker that unpacks the engine has ended by now.
    await tab.page.evaluate(() => {
      window.ended = 0;
      Worker.prototype.terminate = () => (window.ended += 1);
    });
    await tab.sees("#depth", "depth");
    await tab.page.evaluate(() => (location.hash = "h8g8i8a1j8a3k8"));
    await tab.hasStones(7);
    // The hint waits for the same worker, which had a minute to think.
    await tab.press("Hint");
    await tab.sees("#detail", "Hint: l8");
    assert.deepEqual(await tab.page.evaluate(() => [crossOriginIsolated, window.ended]), [false, 0]);
  },
  { settings: { seconds: "60" } },
);

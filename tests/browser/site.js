// What only the static site has.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import path from "node:path";
import { PLAIN_HOST } from "./browsers.js";
import "./bundling.js";
import "./downloading.js";
import { serveFolder } from "./file-server.js";
import { SITE, siteScenario } from "./harness.js";

siteScenario("the site plays with its host gone, after one visit of under 2.5 MB", async (open) => {
  const host = await serveFolder(SITE);
  const first = await open(host.url);
  await first.page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  await first.page.close();
  host.stop();
  assert.ok(host.sent() < 2.5e6, `a first visit takes ${host.sent()} bytes`);
  const tab = await open(`${host.url}?from=home#size=9`);
  await tab.newGame({ mode: "As black", level: 2 });
  await tab.click("h8");
  await tab.hasStones(2);
  await tab.press("Puzzles");
  await tab.press("Show the solution");
  await tab.sees("#puzzle-remark", "This is the solution");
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
    await tab.page.getByRole("checkbox", { name: "Win rate" }).check();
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

siteScenario("a host that is no secure context keeps its games, in two tabs, and copies a link", async (open, url) => {
  const plain = url.replace("127.0.0.1", PLAIN_HOST);
  const first = await open(`${plain}#h8i9`);
  assert.deepEqual(await first.page.evaluate(() => [isSecureContext, "locks" in navigator]), [false, false]);
  await first.page.fill("#comment", "first visit");
  await first.reload();
  const second = await open(plain);
  await second.hasStones(2);
  assert.equal(await second.page.inputValue("#comment"), "first visit");
  await second.click("a1");
  await second.hasStones(3);
  await first.click("b2");
  await first.hasStones(3);
  await second.reload();
  await second.isAt("h8i9a1");
  assert.equal((await first.list()).length, 2);
  await first.press("Copy link");
  await first.sees("#files-note", "Copied");
  await first.page.fill("#pos", "");
  await first.page.keyboard.press("ControlOrMeta+v");
  assert.equal(await first.page.inputValue("#pos"), `${plain}#rule=freestyle&size=15&moves=h8i9b2`);
});

/** Resolves to how an attempt to install the site ends. @param {import("./tab.js").Tab} tab */
const installation = ({ page }) =>
  page.evaluate(async () => {
    const { installing, active } = await navigator.serviceWorker.register("service-worker.js");
    const hasEnded = () => ["redundant", "activated"].includes((installing ?? active)?.state ?? "redundant");
    while (!hasEnded()) await new Promise((resolve) => ((installing ?? active).onstatechange = resolve));
    return (installing ?? active)?.state ?? "redundant";
  });

for (const broken of ["shisan.bin", "style.css"]) {
  siteScenario(
    `a visit during a deploy does not keep half of ${broken}`,
    async (open) => {
      let isDeploying = true;
      const halve = (name, content) =>
        isDeploying && name === broken ? content.subarray(0, content.length >> 1) : content;
      const host = await serveFolder(SITE, halve);
      try {
        const early = await open(host.url, false);
        await early.status(/./);
        assert.equal(await installation(early), "redundant");
        await early.page.close();
        isDeploying = false;
        const later = await open(host.url);
        assert.equal(await installation(later), "activated");
        await later.page.close();
      } finally {
        host.stop();
      }
      const tab = await open(host.url);
      await tab.click("h8");
      await tab.hasStones(2);
      const size = await tab.page.evaluate(async (name) => (await (await fetch(name)).blob()).size, broken);
      assert.equal(size, statSync(path.join(SITE, broken)).size);
    },
    // The first visit has half a file, and the browser says so.
    { expected: /integrity|fetch|NetworkError|ServiceWorker|ReadableStream/i },
  );
}

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { serverScenario } from "./harness.js";
import { SHISAN } from "./play-server.js";

/** A tab with the report of a match between three of our engines. */
async function openReport(open, options) {
  const cwd = mkdtempSync(path.join(tmpdir(), "shisan-report-"));
  const engine = `"${path.join(path.dirname(SHISAN), "pbrain-shisan")}"`;
  const run = (words, ...more) => execFileSync(SHISAN, [...words.split(" "), ...more], { cwd, stdio: "pipe" });
  run(`match --games 2 --nodes 200 --out run ${options}`, engine, engine, engine);
  run("results run --html report.html");
  const html = readFileSync(path.join(cwd, "report.html"), "utf8");
  rmSync(cwd, { recursive: true });

  const tab = await open();
  await tab.page.goto("about:blank");
  await tab.page.setContent(html);
  return tab;
}

serverScenario("a match's report shows its standings, and steps through a game", async (open) => {
  const tab = await openReport(open, "--size 9 --name <b>Ann --name Bo --name Cy");
  await tab.sees("#standings", "<b>Ann");
  await tab.sees("#shown", "1–6 of 6");
  await tab.page.selectOption("#engine", "2");
  await tab.sees("#shown", "1–4 of 4");
  await tab.press("First move");
  await tab.press("Next move");
  assert.equal(await tab.page.inputValue("#ply"), "1");
  await tab.press("Last move");
  await tab.sees("#last-moves", /\d+\. [a-i]\d/);
});

serverScenario("a report lists an opening's steps, and shows its offers on the board", async (open) => {
  const tab = await openReport(open, "--opening-rule rif --draw-after 8 --name Ann --name Bo --name Cy");
  await tab.sees("#opening", /places h8, \w+, \w+.*(swaps, and takes black|stays white).*offers.*keeps/s);
  assert.equal(await tab.page.locator("#board .offer").count(), 0);
  await tab.page.getByRole("button", { name: /offers/ }).click();
  assert.equal(await tab.page.inputValue("#ply"), "4");
  assert.equal(await tab.page.locator("#board .offer").count(), 2);
});

serverScenario(
  "a report's points are in view on a phone",
  async (open) => {
    const names = ["a", "b", "c"].map((letter) => `--name pbrain-with-a-rather-long-name-${letter}`);
    const { page } = await openReport(open, `--size 9 ${names.join(" ")}`);
    for (const cell of ["#standings td:nth-child(4)", "#cross td:last-child", "#list td:nth-child(4)"]) {
      const { x, width } = await page.locator(cell).first().boundingBox();
      assert.ok(x + width <= 342, `${cell} ends at ${x + width}`);
    }
    assert.match(await page.locator("#standings td:nth-child(4)").first().textContent(), /of 4/);
  },
  { viewport: { width: 360, height: 740 } },
);

serverScenario("a watched match ends by showing its final standings", async (open) => {
  const cwd = mkdtempSync(path.join(tmpdir(), "shisan-watch-"));
  const engine = `"${path.join(path.dirname(SHISAN), "pbrain-shisan")}"`;
  writeFileSync(path.join(cwd, "gated.sh"), `until [ -e open ]; do sleep 0.05; done; exec ${engine}`);
  const options = "match --games 4 --nodes 200 --size 9 --out run --watch --json".split(" ");
  const runner = spawn(SHISAN, [...options, "sh gated.sh", engine], { cwd });
  const [exit, printed] = [once(runner, "exit"), once(runner.stdout, "data")];
  try {
    // The line may come in pieces, or after another.
    const url = await new Promise((resolve, reject) => {
      const lines = createInterface(runner.stderr).on("close", () => reject(new Error("no address was printed")));
      lines.on("line", (line) => /http\S+/.test(line) && resolve(/http\S+/.exec(line)[0]));
    });
    const tabs = [await open(), await open()];
    for (const tab of tabs) {
      await tab.page.goto(url);
      await tab.sees("#state", "Live");
      await tab.sees("#conditions", "0 of 4 games");
    }
    writeFileSync(path.join(cwd, "open"), "");
    assert.deepEqual(await exit, [0, null]);
    const { wins, losses, draws } = JSON.parse((await printed)[0]);
    for (const tab of tabs) {
      await tab.sees("#state", "Final standings");
      await tab.sees("#conditions", "4 of 4 games");
      await tab.sees("#standings", `+${wins} −${losses} =${draws}`);
      await tab.sees("#shown", "1–4 of 4");
    }
  } finally {
    runner.kill();
    rmSync(cwd, { recursive: true });
  }
});

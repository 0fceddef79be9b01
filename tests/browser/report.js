import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { serverScenario } from "./harness.js";
import { SHISAN } from "./play-server.js";

serverScenario("a match's report shows its standings, and steps through a game", async (open) => {
  const cwd = mkdtempSync(path.join(tmpdir(), "shisan-report-"));
  const engine = `"${path.join(path.dirname(SHISAN), "pbrain-shisan")}"`;
  const run = (words, ...more) => execFileSync(SHISAN, [...words.split(" "), ...more], { cwd, stdio: "pipe" });
  run("match --games 2 --nodes 200 --size 9 --out run --name <b>Ann --name Bo --name Cy", engine, engine, engine);
  run("results run --html report.html");
  const html = readFileSync(path.join(cwd, "report.html"), "utf8");
  rmSync(cwd, { recursive: true });

  const tab = await open();
  await tab.page.goto("about:blank");
  await tab.page.setContent(html);
  await tab.sees("#standings", "<b>Ann");
  await tab.sees("#shown", "1–6 of 6");
  await tab.page.selectOption("#engine", "2");
  await tab.sees("#shown", "1–4 of 4");
  await tab.press("First move");
  await tab.press("Next move");
  assert.equal(await tab.page.inputValue("#ply"), "1");
  await tab.press("Last move");
  await tab.sees("#thoughts", /\d+\. [a-i]\d/);
});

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

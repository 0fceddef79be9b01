import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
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

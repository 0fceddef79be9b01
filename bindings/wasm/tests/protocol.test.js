import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";

const BRAIN = path.join(import.meta.dirname, "../js/pbrain.js");
const NATIVE = process.env.SHISAN ?? path.join(import.meta.dirname, "../../../target/debug/shisan");
const MOVE = /^\d+,\d+$/;

test("a piped script gets all its answers", () => {
  const input = "START 15\r\nINFO max_node 2000\r\nINFO folder x\r\n\r\nBEGIN\r\nBOARD\r\n3,3,2\r\nDONE\r\nWHAT";
  const lines = String(execFileSync(process.execPath, [BRAIN], { input })).match(/^(?!MESSAGE).+/gm);
  assert.match(lines.join(" "), /^OK \d+,\d+ \d+,\d+ UNKNOWN/);
});

test("a search hears STOP and END, whatever came before them", async () => {
  const brain = spawn(process.execPath, [BRAIN]);
  const lines = createInterface(brain.stdout)[Symbol.asyncIterator]();
  const until = async (pattern) => {
    while (!pattern.test((await lines.next()).value ?? assert.fail("the engine has gone")));
  };
  brain.stdin.write("START 15\nINFO timeout_match 0\nINFO timeout_turn 3600000\nTURN 0,0\r\nINFO folder x\r\n\r\n");
  await until(/^MESSAGE/);
  brain.stdin.write("STOP\n");
  await until(MOVE);
  brain.stdin.write("TURN 14,14\n");
  await until(/^MESSAGE/);
  brain.stdin.write("END\n");
  assert.deepEqual(await once(brain, "exit"), [0, null]);
});

test("the bench counts the same nodes as the native one", () => {
  const nodes = (program, ...words) => /(\d+) nodes \d+ nps/.exec(execFileSync(program, words))[1];
  const bench = path.join(import.meta.dirname, "../bench.js");
  assert.equal(nodes(process.execPath, bench, "8"), nodes(NATIVE, "bench", "--depth", "8"));
});

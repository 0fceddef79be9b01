import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Engine, GameRecord, Position, readRecords, writeRecords } from "shisan";

const engine = new Engine();
const text = ({ bytes }) => new TextDecoder().decode(bytes);

test("a position knows its moves, its fouls and its end", () => {
  const position = new Position("F8 a1 g8 a3 h9 a5 h10 a7", { rule: "renju" });
  assert.deepEqual(position.fouls(), { h8: "double three" });
  assert.equal(position.legalMoves().length, 225 - 8 - 1);
  const copy = position.clone();
  position.play("h8");
  assert.deepEqual(position.outcome, { winner: "white", line: [], foul: "double three" });
  assert.deepEqual(position.legalMoves(), []);
  assert.equal(position.undo(), "h8");
  assert.deepEqual([String(position), position.turn, position.stones.a7], [String(copy), "black", "white"]);
  const puzzle = new Position([], { size: [9, 6], stones: { A1: "black" }, first: "white" });
  assert.deepEqual([puzzle.turn, puzzle.stones, puzzle.legalMoves().length], ["white", { a1: "black" }, 53]);
});

test("an error names its cause, and changes nothing", async () => {
  const position = new Position("h8");
  assert.throws(() => position.play("h8"), /h8.*(occupied|taken|stone)/);
  assert.throws(() => position.play("z99"), /z99/);
  assert.throws(() => position.play("a1b2"), /not one point/);
  assert.throws(() => position.play(7), /must be a string/);
  assert.throws(() => new Position("", { rule: "go" }), /rule/);
  assert.throws(() => new Position("", { size: 99 }), /size must be a whole number from 5 to 32/);
  assert.throws(() => readRecords("(;SZ[15];B[hh];W[hh])"), /move 2/);
  assert.throws(() => writeRecords(new GameRecord(), "doc"), /none of the formats/);
  await assert.rejects(engine.search(position, { time: 5 }), /"time" is none of the options/);
  await assert.rejects(engine.search(position, { level: 7 }), /level must be/);
  await assert.rejects(engine.search("h8"), /must be a Position/);
  await assert.rejects(engine.search(new Position("h8a1i8a2j8a3k8a4l8")), /over/);
  assert.deepEqual(position.moves, ["h8"]);
});

test("the engine plays a game to its end, and a level loses it", async () => {
  const position = new Position("h8h9");
  while (!position.outcome) {
    const level = position.turn === "black" ? 6 : 1;
    position.play((await engine.search(position, { nodes: 5000, level })).bestMove);
  }
  assert.equal(position.outcome.winner, "black");
});

test("a level varies unless it is given a seed", async () => {
  const choices = async (options) => {
    const search = () => engine.search(new Position("h8"), { nodes: 2000, level: 1, ...options });
    return new Set((await Promise.all(Array.from({ length: 60 }, search))).map(({ bestMove }) => bestMove)).size;
  };
  assert.ok((await choices({})) > 1);
  assert.equal(await choices({ seed: 0 }), 1);
});

test("a position comes back from JSON", () => {
  const saved = { moves: ["c3", "pass"], rule: "renju", size: [9, 6], stones: { a1: "black" }, first: "white" };
  const { moves, ...options } = saved;
  const json = JSON.stringify(new Position(moves, options));
  assert.deepEqual(JSON.parse(json), saved);
  for (const again of [Position.fromJSON(json), Position.fromJSON(saved)]) {
    assert.deepEqual([again.rule, again.width, again.stones], ["renju", 9, { a1: "black", c3: "white" }]);
  }
  assert.throws(() => Position.fromJSON("{}"), /list of moves/);
});

test("an encoding is guessed or named, and a library keeps it", () => {
  const [record] = readRecords("(;SZ[15];B[hh]C[黑棋必胜，白棋的防守])");
  const { bytes } = writeRecords(record, "lib", { encoding: "gbk" });
  assert.match(new TextDecoder("gbk").decode(bytes), /黑棋必胜/);
  const [guessed] = readRecords(bytes);
  assert.match(guessed.warnings[0], /guessed to be GBK/);
  assert.deepEqual(writeRecords(guessed, "lib").bytes, bytes);
  guessed.root.children[0].comment = "必胜";
  const [named] = readRecords(writeRecords(guessed, "lib").bytes, { encoding: "gbk" });
  assert.deepEqual([named.root.children[0].comment, named.warnings], ["必胜", []]);
  assert.throws(() => writeRecords(named, "lib", { encoding: "windows-1251" }), /has no 必/);
  assert.throws(() => readRecords(bytes, { encoding: "chinese-ish" }), /no known encoding/);
});

test("a search reports as it deepens, and can be aborted or stopped", async () => {
  const [position, controller, depths] = [new Position("h8i9j6"), new AbortController(), []];
  const onProgress = ({ depth }) => depths.push(depth) === 4 && controller.abort();
  const aborted = engine.search(position, { ms: Infinity, signal: controller.signal, onProgress });
  await assert.rejects(aborted, { name: "AbortError" });
  assert.deepEqual(depths, [1, 2, 3, 4]);
  const { lines, bestMove } = await engine.search(position, {
    ms: Infinity,
    lines: 3,
    onProgress: () => engine.stop(),
  });
  assert.ok(lines.length === 3 && position.legalMoves().includes(bestMove));

  const other = new Engine();
  await assert.rejects(other.search(position, { ms: Infinity, onProgress: () => other.close() }), /closed/);
});

test("the solver proves a win, and finds none where there is none", async () => {
  const { verdict, line, proof } = await engine.solve(new Position("f8a1g8a15h9o1h10o15"));
  assert.equal(verdict, "proven");
  assert.equal(new Position(`f8a1g8a15h9o1h10o15${line.join("")}`).outcome.winner, "black");
  assert.match(proof, /^\(;/);
  assert.equal((await engine.solve(new Position("h8h9"), { foursOnly: true })).verdict, "no-forcing-win");
});

test("a study is read, edited and written with nothing lost", () => {
  const sgf = "(;GM[4]SZ[15]CA[gb2312]RU[Soosyrv-8]PB[安]XY[own];B[hh]TR[aa](;W[hg]C[a\\]b]LB[ii:A])(;W[ig]))";
  const [record] = readRecords(sgf);
  assert.deepEqual([record.rule, record.black, String(record.position())], ["renju", "安", "h8h9"]);
  const [main, other] = record.root.children[0].children;
  assert.deepEqual([main.comment, main.labels], ["a]b", { i7: "A" }]);
  other.children.push({ move: "j10", comment: "new", labels: {}, children: [] });
  assert.equal(String(record.position(other.children[0])), "h8i9j10");
  const written = text(writeRecords([record, new GameRecord(new Position("c3", { size: 9 }))]));
  for (const part of ["RU[Soosyrv-8]", "XY[own]", "TR[aa]", ";B[jf]C[new]", "SZ[9]"])
    assert.ok(written.includes(part), part);
  assert.equal(readRecords(writeRecords(record, "lib").bytes)[0].root.children[0].children.length, 2);
  assert.match(writeRecords(record, "psq").warning, /variations/);
});

test("a point may be given by its coordinates, and a move may be a pass", () => {
  const position = new Position([[0, 5], "pass"], { size: [9, 6] });
  position.play([8, 0]);
  assert.deepEqual(new Position(String(position), { size: [9, 6] }).moves, ["a1", "pass", "i6"]);
  assert.deepEqual([position.coordinates("B2"), position.label([1, 4])], [[1, 4], "b2"]);
  assert.throws(() => position.play([0, 6]), /y must be a whole number from 0 to 5/);
  assert.throws(() => position.coordinates("pass"), /not one point/);
});

test("a finished game takes no pass, but a file that ends in one is read", () => {
  const won = new Position("h8a1i8a2j8a3k8a4l8");
  assert.throws(() => won.play("pass"), /move 10 .*the game is over/);
  assert.equal(won.moves.length, 9);
  const [record] = readRecords("(;SZ[15];B[hh];W[aa];B[ih];W[ab];B[jh];W[ac];B[kh];W[ad];B[lh];W[])");
  assert.equal(record.position().outcome.winner, "black");
});

test("a search leaves out the excluded moves", async () => {
  const three = new Position("h8a1i8c1j8e1");
  for (const [exclude, best] of [
    ["g8", "k8"],
    [[[10, 7]], "g8"],
  ]) {
    assert.equal((await engine.search(three, { nodes: 2000, exclude })).bestMove, best);
  }
  await assert.rejects(engine.search(three, { exclude: ["z9"] }), /z9/);
});

test("a threat has its defences, and its proof is checked", async () => {
  const { threat, holding, undecided } = await engine.defences(new Position("h8a1i8c1j8"), { foursOnly: true });
  assert.deepEqual([holding, undecided], [["g8", "k8"], []]);
  assert.equal((await engine.defences(new Position("h8"), { foursOnly: true })).holding, null);
  const { valid, proofs } = await engine.verify(threat.proof);
  assert.deepEqual([valid, proofs[0].position.turn, proofs[0].position.stones.c1], [true, "black", "white"]);
  const forged = await engine.verify(new TextEncoder().encode(threat.proof.replace("[ih]", "[aa]")));
  assert.equal(forged.valid, false);
  assert.match(forged.proofs[0].flaw, /escapes/);
  await assert.rejects(engine.verify("nonsense"), /no SGF tree/);
});

test("a review marks a missed win on a copy of the record", async () => {
  const [game, done] = [new GameRecord(new Position("h8a1i8c1j8e1a15")), []];
  game.black = "Ana";
  const { moves, record } = await engine.review(game, { nodes: 2000, onProgress: (count) => done.push(count) });
  const { number, mark, better, betterWinRate, betterLine } = moves.at(-1);
  assert.deepEqual([number, mark, betterWinRate, betterLine[0]], [7, "missed-win", 1, better]);
  assert.deepEqual(done, [1, 2, 3, 4, 5, 6, 7]);
  assert.deepEqual(
    record.mainLine()[6].children.map(({ move }) => move),
    ["a15", better],
  );
  assert.match(text(writeRecords(record)), /PB\[Ana\].*missed a forced win/s);
  assert.equal(game.mainLine()[6].children.length, 1);
  assert.equal((await engine.review(new Position("h8i9"), { nodes: 100 })).moves.length, 2);
  await assert.rejects(engine.review(game, { ms: Infinity }), /needs a limit/);
});

test("reading goes on past a bad game if it is asked to", () => {
  const [file, faults] = ["(;SZ[15];B[aa])(;SZ[15];B[hh];W[hh])(;SZ[15];B[hh])", []];
  const records = readRecords(file, { onBadGame: (error) => faults.push(error.message) });
  assert.deepEqual(
    records.map((record) => String(record.position())),
    ["a15", "h8"],
  );
  assert.match(faults.join("|"), /^game 2[^|]*move 2[^|]*$/);
});

test("a record comes back from JSON", () => {
  const [record] = readRecords("(;SZ[9]RU[renju]PW[Bo]RE[W+R]AB[aa]PL[W];W[ee]C[centre](;B[dd])(;B[ff]))");
  const { rule, size } = JSON.parse(JSON.stringify(record));
  assert.deepEqual([rule, size], ["renju", [9, 9]]);
  assert.equal(text(writeRecords(GameRecord.fromJSON(JSON.stringify(record)))), text(writeRecords(record)));
  assert.throws(() => GameRecord.fromJSON("{}"), /root/);
});

test("the README's example runs", () => {
  const [, example] = /```js\n(.*?)```/s.exec(readFileSync(new URL("../README.md", import.meta.url), "utf8"));
  const cwd = new URL("..", import.meta.url);
  assert.match(String(execFileSync(process.execPath, ["--input-type=module"], { input: example, cwd })), /^h8i9\w+/);
});

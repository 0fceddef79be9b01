// `shisan bench` in WebAssembly: node bench.js [DEPTH]

import { readFileSync } from "node:fs";
import { Engine, Position } from "./js/index.js";

const depth = Number(process.argv[2] ?? 18);
const engine = new Engine({ memoryMb: 24 });
const total = { nodes: 0, ms: 0 };
for (const line of readFileSync(new URL("../../src/toolbox/arena/bench.txt", import.meta.url), "utf8").match(/.+/g) ??
  []) {
  const [name, side, moves] = line.split(" ");
  const rule = /** @type {import("./shisan.js").Rule} */ (name);
  await engine.clear();
  const { nodes, ms } = await engine.search(new Position(moves, { rule, size: Number(side) }), { depth });
  total.nodes += nodes;
  total.ms += ms;
}
console.log(`${total.nodes} nodes ${Math.round((1000 * total.nodes) / total.ms)} nps`);

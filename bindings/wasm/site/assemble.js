// Puts the page and the built engine together as static files: node assemble.js FOLDER

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";

const BINDING = path.join(import.meta.dirname, "..");
const PAGE = path.join(BINDING, "../../src/web/static");
const MODULE = "native/shisan_bg.wasm";
const ON_THE_PAGE = ["site/transport.js", "js/compiled.js", "js/flag.js", "js/node.js", "js/runner.js"];
const IN_THE_WORKER = ["js/worker.js", "js/host.js", "native/shisan.js"];
const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' blob:; base-uri 'none'";

/** @type {Map<string, string | Buffer>} */
const files = new Map();

/**
 * @param {string} from
 * @param {string[]} names
 */
function copy(from, names, to = "") {
  for (const name of names) files.set(to + name, readFileSync(path.join(from, name)));
}

/**
 * @param {string} name
 * @param {string} old
 * @param {string} replacement
 */
function edit(name, old, replacement) {
  const text = String(files.get(name));
  if (!text.includes(old)) throw new Error(`${name} lacks ${old}`);
  files.set(name, text.replace(old, replacement));
}

const page = readdirSync(PAGE).filter((name) => !name.endsWith(".ts"));
copy(PAGE, page);
copy(BINDING, [...ON_THE_PAGE, ...IN_THE_WORKER, MODULE], "engine/");
copy(import.meta.dirname, ["manifest.json", "icon.png"]);
files.set("transport.js", 'export * from "./engine/site/transport.js";\n');

// Named at once, all the files come side by side, and not as each imports the next.
const modules = [
  ...page.filter((name) => /(?<!^theme)\.js$/.test(name)),
  ...ON_THE_PAGE.map((name) => `engine/${name}`),
];
const head = [
  `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`,
  `<link rel="preload" href="engine/${MODULE}" as="fetch" crossorigin>`,
  '<link rel="manifest" href="manifest.json">',
  '<link rel="apple-touch-icon" href="icon.png">',
  ...modules.map((name) => `<link rel="modulepreload" href="${name}">`),
];
edit("index.html", "</title>", ["</title>", ...head].join("\n  "));

const hash = createHash("sha256");
for (const [name, content] of files) hash.update(name).update(content);
const build = JSON.stringify({ version: hash.digest("hex").slice(0, 16), files: [...files.keys()] });
copy(import.meta.dirname, ["service-worker.js"]);
edit("service-worker.js", '{ version: "", files: [] }', build);
copy(path.join(BINDING, "../.."), ["LICENSE-APACHE", "LICENSE-MIT"]);

const [folder] = process.argv.slice(2);
if (existsSync(folder) && readdirSync(folder).length > 0 && !existsSync(path.join(folder, "engine", MODULE))) {
  console.error(`error: ${folder} holds other files than an earlier build of the site`);
  process.exit(1);
}
rmSync(path.join(folder, "engine"), { recursive: true, force: true });
for (const [name, content] of files) {
  mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
  writeFileSync(path.join(folder, name), content);
}
console.log(`The site is in ${folder}`);

// Puts the page and the built engine together as static files: node assemble.js FOLDER [ADDRESS]

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { parse } from "@fluent/syntax";
import * as esbuild from "esbuild";

const BINDING = path.join(import.meta.dirname, "..");
const PAGE = path.join(BINDING, "../../src/toolbox/web/static");
const MODULE = "shisan.bin";
const PUZZLES = "puzzles/puzzles.sgf";
const POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' blob:; img-src 'self' blob:; base-uri 'none'";

const [folder, address] = process.argv.slice(2);
/** @type {Map<string, string | Buffer>} */
const files = new Map();

/**
 * @param {string} from
 * @param {string[]} names
 */
function copy(from, names) {
  for (const name of names) files.set(name, readFileSync(path.join(from, name)));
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

/** The site's transport takes the place of the server's. @type {import("esbuild").Plugin} */
const ownTransport = {
  name: "transport",
  setup: (build) =>
    build.onResolve({ filter: /\/transport\.js$/ }, () => ({
      path: path.join(import.meta.dirname, "transport.js"),
    })),
};

/**
 * On a slow device, each file costs more time than its bytes do.
 * @param {string} name
 * @param {string} resolveDir
 * @param {string} contents
 */
async function bundle(name, resolveDir, contents) {
  const stdin = { contents, resolveDir, loader: /** @type {"js" | "css"} */ (path.extname(name).slice(1)) };
  const define = { "process.env.ENGINE_BYTES": String(files.get(MODULE)?.length) };
  const options = { stdin, define, bundle: true, minify: true, plugins: [ownTransport], external: ["#*"] };
  files.set(name, (await esbuild.build({ ...options, format: "esm", write: false })).outputFiles[0].text);
}

/**
 * The page reads no more of a syntax tree than this, and takes a plain text in place of its pattern.
 * @param {string} key
 * @param {any} value
 */
function needed(key, value) {
  if (["attributes", "comment", "content"].includes(key) || value === false) return undefined;
  if (key === "type" && value !== "MessageReference") return undefined;
  return value?.elements?.length === 1 ? (value.elements[0].value ?? value) : value;
}

for (const name of readdirSync(path.join(PAGE, "locales"))) {
  const resource = parse(readFileSync(path.join(PAGE, "locales", name), "utf8"), { withSpans: false });
  files.set(`locales/${path.parse(name).name}.json`, JSON.stringify(resource, needed));
}
copy(PAGE, ["index.html", "icon.svg"]);
copy(import.meta.dirname, ["manifest.json", "icon.png", "unpacker.js"]);
// A plain host would not compress these. The reader of games takes gzip under any name.
files.set(PUZZLES, gzipSync(readFileSync(path.join(PAGE, PUZZLES)), { level: 9 }));
files.set(MODULE, gzipSync(readFileSync(path.join(BINDING, "native/shisan_bg.wasm")), { level: 9 }));
await bundle("main.js", PAGE, 'import "./main.js";');
// A script that is cut off fails to parse, since it is one block. One that runs says so to rescue.js.
files.set("main.js", `{document.documentElement.dataset.hasStarted="";${files.get("main.js")}}`);
await bundle(
  "theme.js",
  PAGE,
  `import "./theme.js"; import ${JSON.stringify(path.join(import.meta.dirname, "rescue.js"))};`,
);
await bundle("worker.js", BINDING, 'import "./js/worker.js";');
const sheets = [...String(files.get("index.html")).matchAll(/ *<link rel="stylesheet" href="(.*)">\n/g)];
await bundle("style.css", PAGE, sheets.map(([, name]) => `@import "./${name}";`).join(""));
for (const [line] of sheets) edit("index.html", line, "");

const head = [
  '<link rel="stylesheet" href="style.css">',
  // Most apps show a link's picture only if its address is whole.
  `<meta property="og:image" content="${address ? new URL("icon.png", address.replace(/\/?$/, "/")) : "icon.png"}">`,
  '<link rel="manifest" href="manifest.json">',
  '<link rel="apple-touch-icon" href="icon.png">',
  // Last, since Chromium reads no further ahead than this.
  `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`,
];
edit("index.html", "</head>", `${head.map((line) => `  ${line}\n`).join("")}</head>`);

/** @type {(content: string | Buffer, form: "hex" | "base64") => string} */
const digest = (content, form) => createHash("sha256").update(content).digest(form);
const hashes = Object.fromEntries([...files].map(([name, content]) => [name, `sha256-${digest(content, "base64")}`]));
const build = JSON.stringify({ version: digest(JSON.stringify(hashes), "hex").slice(0, 16), files: hashes });
copy(import.meta.dirname, ["service-worker.js"]);
edit("service-worker.js", '{ version: "", files: {} }', build);
copy(path.join(BINDING, "../.."), ["LICENSE-APACHE", "LICENSE-MIT"]);

if (existsSync(folder) && readdirSync(folder).length > 0 && !existsSync(path.join(folder, MODULE))) {
  console.error(`error: ${folder} holds other files than an earlier build of the site`);
  process.exit(1);
}
for (const part of ["locales", "puzzles"]) mkdirSync(path.join(folder, part), { recursive: true });
for (const [name, content] of files) writeFileSync(path.join(folder, name), content);
console.log(`The site is in ${folder}`);

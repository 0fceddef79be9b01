// The npm package in a user's project. The static site's build has made its module.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { siteScenario } from "./harness.js";

const PACKAGE = path.join(import.meta.dirname, "../../bindings/wasm");
const PAGE = `<link rel="icon" href="data:,"><script type="module">
  import { Engine, Position } from "shisan";
  const { bestMove } = await new Engine().search(new Position("h8g8i8a1j8a3k8"), { nodes: 1000 });
  document.body.append(Object.assign(document.createElement("output"), { textContent: bestMove }));
</script>`;

/** A project with the files that npm would install. A link to the package would be served as source. */
function newProject() {
  const root = mkdtempSync(path.join(tmpdir(), "shisan-vite-"));
  const [{ files }] = JSON.parse(
    execFileSync("npm", ["pack", "--dry-run", "--json", "--ignore-scripts"], { cwd: PACKAGE }),
  );
  for (const file of files) cpSync(path.join(PACKAGE, file.path), path.join(root, "node_modules/shisan", file.path));
  writeFileSync(path.join(root, "package.json"), '{ "type": "module" }');
  writeFileSync(path.join(root, "index.html"), PAGE);
  return root;
}

siteScenario("the npm package searches under Vite 7's development server", async (open) => {
  const [{ createServer }, root] = [await import("vite"), newProject()];
  const server = await createServer({ root, logLevel: "error", server: { host: "127.0.0.1", port: 0 } });
  try {
    await server.listen();
    const { page } = await open(server.resolvedUrls.local[0], false);
    assert.equal(await page.textContent("output"), "l8");
    await page.close();
  } finally {
    await server.close();
    rmSync(root, { recursive: true });
  }
});

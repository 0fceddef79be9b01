// The plainest of static hosts: a sub-path, no compression, and no header but the date and a media type.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";

const SUB_PATH = "/games/shisan/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/**
 * @param {string} folder
 * @param {(name: string, content: Buffer) => Buffer | Function} alter what is served in a file's place, or what writes the response
 */
export async function serveFolder(folder, alter = (_, content) => content) {
  const started = new Date().toUTCString();
  let sent = 0;
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://host");
    const name = pathname.slice(SUB_PATH.length) || "index.html";
    const content = pathname.startsWith(SUB_PATH) && (await readFile(path.join(folder, name)).catch(() => null));
    if (!content) return response.writeHead(404).end();
    const altered = alter(name, content);
    if (typeof altered === "function") return altered(response);
    if (request.headers["if-modified-since"] === started) return response.writeHead(304).end();
    sent += altered.length;
    const type = TYPES[path.extname(name)] ?? "application/octet-stream";
    response.writeHead(200, { "Content-Type": type, "Last-Modified": started }).end(altered);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}${SUB_PATH}`, stop, sent: () => sent };
}

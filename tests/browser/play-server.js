// `shisan play`, for as long as it is needed.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

export const SHISAN = process.env.SHISAN ?? path.join(import.meta.dirname, "../../target/debug/shisan");

const scratch = mkdtempSync(path.join(tmpdir(), "shisan-play-"));
process.once("exit", () => rmSync(scratch, { recursive: true }));

/** A file of games that is not there yet. */
export const newArchive = () => path.join(mkdtempSync(path.join(scratch, "games-")), "games.sqlite");

/** The name of a book that is not there yet. */
export const newBook = () => path.join(mkdtempSync(path.join(scratch, "book-")), "a.book");

/** It has no games, unless the options name some. @param {string} port @param {string[]} options */
export async function startServer(port = "0", ...options) {
  const games = options.includes("--games") ? [] : ["--games", newArchive()];
  const child = spawn(SHISAN, ["play", "--no-open", "--port", port, ...games, ...options], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exit = once(child, "exit");
  const kill = () => child.kill();
  process.once("exit", kill);
  exit.then(() => process.off("exit", kill));
  const [output] = await once(child.stdout, "data");
  return { url: /http\S+/.exec(output)[0], exit, stop: () => child.kill() && exit };
}

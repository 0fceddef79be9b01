// `shisan play`, for as long as it is needed.

import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";

export const SHISAN = process.env.SHISAN ?? path.join(import.meta.dirname, "../../target/debug/shisan");

/** @param {string} port @param {string[]} options */
export async function startServer(port = "0", ...options) {
  const child = spawn(SHISAN, ["play", "--no-open", "--port", port, ...options], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exit = once(child, "exit");
  process.once("exit", () => child.kill());
  const [output] = await once(child.stdout, "data");
  return { url: /http\S+/.exec(output)[0], exit, stop: () => child.kill() && exit };
}

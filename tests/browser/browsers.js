// The installed browsers. Playwright drives a stock Firefox over WebDriver BiDi. Version 1.66
// needs commands that Firefox's ESR lacks.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import path from "node:path";
import { chromium, firefox } from "playwright-core";

export const IS_FIREFOX = process.env.BROWSER === "firefox";
/** The browsers take this name for 127.0.0.1, but not for a secure context. */
export const PLAIN_HOST = "board.test";

/** @param {string} variable @param {string[]} names */
function find(variable, names) {
  const folders = process.env.PATH.split(path.delimiter);
  const paths = folders.flatMap((folder) => names.map((name) => path.join(folder, name)));
  return process.env[variable] ?? paths.find(existsSync) ?? assert.fail(`put ${names[0]} on PATH, or set ${variable}`);
}

export function launchBrowser() {
  if (IS_FIREFOX) {
    const executablePath = find("FIREFOX", ["firefox", "firefox-esr"]);
    return firefox.launch({
      channel: "moz-firefox",
      executablePath,
      // Playwright cannot set the first two for a page of Firefox's.
      firefoxUserPrefs: {
        "ui.prefersReducedMotion": 1,
        "ui.systemUsesDarkTheme": 1,
        "network.dns.localDomains": PLAIN_HOST,
        "network.proxy.type": 0,
        "dom.events.testing.asyncClipboard": true,
      },
    });
  }
  const executablePath = find("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
  const args = ["--disable-gpu", "--no-proxy-server", `--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1`];
  return chromium.launch({ executablePath, args });
}

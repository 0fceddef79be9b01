// Node's own modules, asked for in a way that bundlers leave alone. They are undefined in a browser.

const builtIn = globalThis.process?.getBuiltinModule;

export const files = builtIn?.("node:fs");
export const threads = builtIn?.("node:worker_threads");

// Run from the repository's root, so that the paths below reach the page.

import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["bindings/wasm/native"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
  {
    files: ["src/toolbox/web/static/**/*.js", "src/toolbox/arena/report/page/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      // Names and comments from files must stay text.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  {
    // The report's files are joined into one script, so only tsc can tell which names exist.
    files: ["src/toolbox/arena/report/page/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
  },
  { files: ["bindings/wasm/site/service-worker.js"], languageOptions: { globals: globals.serviceworker } },
  {
    files: ["tests/browser/*.js", "bindings/wasm/**/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];

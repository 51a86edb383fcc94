// Lint for the pages and for these tests. Its paths start at the top of the repository.

import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "Build elements with dom.js, so that text stays text.",
}));

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error", "no-eval": "error", "no-restricted-properties": ["error", ...markup] } },
  { files: ["cli/web/pages/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["tests/browser/*.js", "tests/mail/*.js", "tests/bench/peers/*.mjs"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];

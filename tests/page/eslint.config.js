// Paths here are from the top of the repository, where scripts/lint runs.
import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe"];

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "max-len": ["error", 120],
      "max-lines-per-function": ["error", 70],
      "no-restricted-properties": ["error", ...markup.map((property) => ({ property, message: "Text stays text." }))],
    },
  },
  { files: ["src/inspect/page/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["player/web/**/*.js"], languageOptions: { globals: globals.browser, sourceType: "script" } },
  { files: ["tests/page/*.js"], languageOptions: { globals: globals.node } },
];

const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-shadow": "error", "prefer-const": "error" } },
  {
    files: ["pipelines/**/*.js"],
    languageOptions: { sourceType: "script" },
    rules: {
      // The scripts share their top-level names. TypeScript sees them all, and finds those that are missing or clash.
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local" }],
      // Users' text must stay text.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  { files: ["**/*.cjs"], languageOptions: { globals: globals.node } },
  { files: ["tests/browser/*"], languageOptions: { globals: globals.browser } },
];

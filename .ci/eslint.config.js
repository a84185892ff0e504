// ESLint's usual rules for all scripts and style sheets. `.ci/run` gives NODE_PATH.
const css = require("@eslint/css").default;
const js = require("@eslint/js");
const globals = require("globals");

const ON_NODE = [".ci/*.js", "benches/*.js", "tests/**/*.js", "bindings/web/tests/*.js"];

module.exports = [
  { ...js.configs.recommended, files: ["**/*.js"], languageOptions: { globals: globals.browser } },
  { files: ON_NODE, languageOptions: { sourceType: "commonjs", globals: globals.node } },
  {
    ...css.configs.recommended,
    files: ["**/*.css"],
    language: "css/css",
    rules: {
      ...css.configs.recommended.rules,
      // One sheet defines the colours that the others use.
      "css/no-invalid-properties": ["error", { allowUnknownVariables: true }],
      // A browser without one of these only looks a little different.
      "css/use-baseline": [
        "error",
        { allowProperties: ["accent-color", "forced-color-adjust", "resize", "scrollbar-color", "scrollbar-width", "user-select"] },
      ],
    },
  },
];

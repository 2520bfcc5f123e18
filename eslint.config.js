import js from "@eslint/js";
import hooks from "eslint-plugin-react-hooks";
import globals from "globals";
import typescript from "typescript-eslint";

export default typescript.config(
  { ignores: ["build/"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ["tests/console/**"], languageOptions: { globals: globals.browser } },
  // Its types are generated from a running service, so its test checks those.
  { files: ["docs/examples/**/*.mts"], extends: [typescript.configs.recommended] },
  {
    files: ["web/console/**/*.{ts,tsx}"],
    extends: [typescript.configs.recommendedTypeChecked, hooks.configs["recommended-latest"]],
    languageOptions: { parserOptions: { projectService: true } },
  },
);

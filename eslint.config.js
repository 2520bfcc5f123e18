import js from "@eslint/js";
import hooks from "eslint-plugin-react-hooks";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["build/"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ["tests/console/**"], languageOptions: { globals: globals.browser } },
  // Its types are generated from a running service, so its test checks those.
  { files: ["docs/examples/**/*.mts"], extends: [typescript.configs.recommended] },
  {
    files: ["web/console/**/*.{ts,tsx}"],
    extends: [typescript.configs.recommendedTypeChecked],
    plugins: { "react-hooks": hooks },
    // Its other rules are those of React's compiler, which Preact does not have.
    rules: { "react-hooks/rules-of-hooks": "error", "react-hooks/exhaustive-deps": "error" },
    languageOptions: { parserOptions: { projectService: true } },
  },
);

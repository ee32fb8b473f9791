import { createRequire } from "node:module";
import process from "node:process";

// npx installs ESLint outside this folder, so its rules are looked up from where it runs.
const js = createRequire(process.argv[1])("@eslint/js");

export default [js.configs.recommended, { languageOptions: { ecmaVersion: 2022 } }];

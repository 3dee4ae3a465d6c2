import { readdirSync } from "node:fs";
import { run } from "./shell.ts";
import { pythonWith, TARGET, useBrowsers, useRust } from "./toolchain.ts";

function testsIn(folder: string): string[] {
  return readdirSync(folder)
    .filter((name) => name.endsWith(".test.mjs"))
    .map((name) => `${folder}/${name}`);
}

useRust();
useBrowsers();
process.env.PYTHON = pythonWith("scikit-learn", "pandas");
run("cargo", "fmt", "--check");
run("cargo", "clippy", "--locked", "--all-targets", "--", "-D", "warnings");
run("cargo", "clippy", "--locked", "--target", TARGET, "--", "-D", "warnings");
run("npx", "biome", "ci", "--error-on-warnings");
run("npx", "tsc");
run("cargo", "test", "--locked");
run(process.execPath, "--test", "--test-reporter=spec", ...testsIn("tests/package"), ...testsIn("tests/browser"));

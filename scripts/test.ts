import { readdirSync } from "node:fs";
import { run, runAside } from "./shell.ts";
import { pythonWith, TARGET, useBrowsers, useRust } from "./toolchain.ts";

function testsIn(folder: string): string[] {
  return readdirSync(folder)
    .filter((name) => name.endsWith(".test.mjs"))
    .map((name) => `${folder}/${name}`);
}

useRust();
// Linking and compressing the core leave a processor idle.
const building = runAside(process.execPath, "--import=tsx", "scripts/build.ts");
useBrowsers();
process.env.PYTHON = pythonWith("scikit-learn", "pandas", "kmedoids");
run("cargo", "fmt", "--check");
run("cargo", "clippy", "--locked", "--all-targets", "--", "-D", "warnings");
run("cargo", "clippy", "--locked", "--target", TARGET, "--", "-D", "warnings");
run("cargo", "test", "--locked");
await building;
run("npx", "biome", "ci", "--error-on-warnings");
run("npx", "tsc");
const tests = ["structure", "store", "package", "browser"].flatMap((kind) => testsIn(`tests/${kind}`));
run(process.execPath, "--import=tsx", "--test", "--test-concurrency=2", "--test-reporter=spec", ...tests);

import { run, runAside } from "./shell.ts";
import { pythonWith, TARGET, useBrowsers, useRust } from "./toolchain.ts";

useRust();
// Linking and compressing the core leave a processor idle.
const building = runAside(process.execPath, "scripts/build.ts");
useBrowsers();
process.env.PYTHON = pythonWith("scikit-learn", "pandas", "kmedoids");
run("cargo", "fmt", "--check");
run("cargo", "clippy", "--locked", "--all-targets", "--", "-D", "warnings");
run("cargo", "clippy", "--locked", "--target", TARGET, "--", "-D", "warnings");
run("cargo", "test", "--locked");
await building;
run("npx", "biome", "ci", "--error-on-warnings");
run("npx", "tsc");
run(process.execPath, "--test", "--test-concurrency=2", "--test-reporter=spec", "tests/*/*.test.mjs");

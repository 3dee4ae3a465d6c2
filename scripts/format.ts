import { run } from "./shell.ts";
import { useRust } from "./toolchain.ts";

useRust();
run("cargo", "fmt");
run("npx", "biome", "check", "--write");

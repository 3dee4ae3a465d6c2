import { readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";
import { run, runAside } from "../shell.ts";
import { TARGET, useBindgen, useRust } from "../toolchain.ts";

const BOUND = "build/clusterpad_bg.wasm";
// QUICK=1 skips the slow optimisations.
const profile = process.env.QUICK ? "quick" : "release";

/** Compiles the crate, and returns the path of its wasm. */
export function compile(): string {
  useRust();
  useBindgen();
  // Panic messages name source files, and the page must not tell where it was built.
  const remap = `target.${TARGET}.rustflags=${JSON.stringify([`--remap-path-prefix=${homedir()}=~`])}`;
  // Less inlining makes the code a tenth smaller, and so quicker to start. Optimising for size makes it five times as slow.
  const inlining = ["-Cllvm-args=-inline-threshold=50", "-Cllvm-args=-inlinehint-threshold=200"];
  const build = ["--lib", "--locked", "--profile", profile, "--target", TARGET, "--config", remap];
  run("cargo", "rustc", ...build, "--", ...inlining);
  return `${process.env.CARGO_TARGET_DIR ?? "target"}/${TARGET}/${profile}/clusterpad.wasm`;
}

export function bind(compiled: string): void {
  run("wasm-bindgen", compiled, "--target", "web", "--omit-default-module-path", "--out-dir", "build");
}

/** Writes the core as it is shipped, and what unpacks it. */
export async function pack(): Promise<void> {
  const core = profile === "quick" ? BOUND : "build/clusterpad.wasm";
  // Functions with like names are alike, and compress best close together.
  const passes = ["-O2", "--reorder-functions-by-name"];
  if (core !== BOUND)
    await runAside(process.execPath, "node_modules/binaryen/bin/wasm-opt", ...passes, BOUND, "-o", core);
  const params = { [constants.BROTLI_PARAM_QUALITY]: profile === "quick" ? 4 : 11 };
  const parts = [
    gzipSync(readFileSync("node_modules/brotli-dec-wasm/pkg/brotli_dec_wasm_bg.wasm"), { level: 9 }),
    brotliCompressSync(readFileSync(core), { params }),
  ];
  writeFileSync("build/core.txt", parts.map((part) => part.toString("base64")).join(" "));
}

import { readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { gzipSync } from "node:zlib";
import zopfli from "@gfx/zopfli";
import { run } from "../shell.ts";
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
  // Less inlining makes the code a tenth smaller and no slower. Optimising for size makes it five times as slow.
  const inlining = ["-Cllvm-args=-inline-threshold=50", "-Cllvm-args=-inlinehint-threshold=200"];
  run(
    "cargo",
    "rustc",
    "--lib",
    "--locked",
    "--profile",
    profile,
    "--target",
    TARGET,
    "--config",
    remap,
    "--",
    ...inlining,
  );
  return `${process.env.CARGO_TARGET_DIR ?? "target"}/${TARGET}/${profile}/clusterpad.wasm`;
}

/** Writes the bindings, and the core as it is shipped. */
export function bind(compiled: string): void {
  run("wasm-bindgen", compiled, "--target", "web", "--omit-default-module-path", "--out-dir", "build");
  // Functions with like names are alike, and gzip sees that only if they stand close together.
  const passes = ["-O2", "--reorder-functions-by-name"];
  if (profile === "release") run(process.execPath, "node_modules/binaryen/bin/wasm-opt", ...passes, BOUND, "-o", BOUND);
}

export async function compress(): Promise<void> {
  // Zopfli's gzip is a twentieth smaller than zlib's.
  const slowly = (bytes: Buffer): Promise<Uint8Array> =>
    zopfli.gzipAsync(bytes, { numiterations: 3, blocksplittingmax: 80 });
  writeFileSync("build/clusterpad.wasm.gz", await (profile === "quick" ? gzipSync : slowly)(readFileSync(BOUND)));
}

import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { gzipSync } from "node:zlib";
import zopfli from "@gfx/zopfli";
import { run } from "../shell.ts";
import { TARGET, useBindgen, useRust } from "../toolchain.ts";
import { made } from "./cache.ts";

/** Rust to build/clusterpad.wasm.gz, with its bindings in build/wasm/. QUICK=1 skips the slow optimisations. */
export async function compile(): Promise<void> {
  useRust();
  useBindgen();
  const profile = process.env.QUICK ? "quick" : "release";
  // Panic messages name source files, and the page must not tell where it was built.
  const remap = `target.${TARGET}.rustflags=${JSON.stringify([`--remap-path-prefix=${homedir()}=~`])}`;
  run("cargo", "build", "--lib", "--locked", "--profile", profile, "--target", TARGET, "--config", remap);
  const compiled = `${process.env.CARGO_TARGET_DIR ?? "target"}/${TARGET}/${profile}/clusterpad.wasm`;
  await made("clusterpad.wasm.gz", [compiled, "scripts/build/compile.ts"], () => {
    run("wasm-bindgen", compiled, "--target", "web", "--omit-default-module-path", "--out-dir", "build/wasm");
    const bound = "build/wasm/clusterpad_bg.wasm";
    if (profile === "quick") return gzipSync(readFileSync(bound));
    run(process.execPath, "node_modules/binaryen/bin/wasm-opt", "-O2", bound, "-o", bound);
    // Zopfli's gzip is a twentieth smaller than zlib's.
    return zopfli.gzipAsync(readFileSync(bound), { numiterations: 3, blocksplittingmax: 80 });
  });
}

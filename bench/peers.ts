// Other people's libraries, installed outside the checkout. They are no dependency of the product.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import type { Data } from "../pkg/index.js";
import { run } from "../scripts/shell.ts";
import { CACHE, pythonWith, useRust } from "../scripts/toolchain.ts";

export const PEERS: string = join(CACHE, "peers");

export function npmPeer<T>(name: string, version: string, entry?: string): T {
  if (!existsSync(join(PEERS, "node_modules", name))) {
    run("npm", "install", "--silent", "--ignore-scripts", "--prefix", PEERS, `${name}@${version}`);
  }
  return createRequire(join(PEERS, "index.js"))(entry ? `${name}/${entry}` : name);
}

export interface Timing {
  ms: number;
  predict?: number;
  /** Accuracy, trustworthiness or rounds, as the task has it. */
  quality?: number;
}

let interpreter: string | undefined;

/** Runs a task of peer.py, natively and on one core. OURS=1 skips it. */
export function python(task: string, input: Data | Uint8Array, options: object = {}): Timing {
  if (process.env.OURS) return { ms: 0 };
  interpreter ??= pythonWith(
    "scikit-learn",
    "fastcluster",
    "pandas",
    "openpyxl",
    "odfpy",
    "quitefastmst",
    "fast_hdbscan",
    "kmedoids",
    "openTSNE",
  );
  const file = join(CACHE, "peer-input");
  writeFileSync(file, "columns" in input ? Float32Array.from(input.values) : input);
  // Settings that pin OpenBLAS to an older processor would slow the peer.
  const env = {
    ...process.env,
    OMP_NUM_THREADS: "1",
    OPENBLAS_NUM_THREADS: "1",
    OPENBLAS_CORETYPE: undefined,
    OPENBLAS_L2_SIZE: undefined,
  };
  const words = ["bench/peer.py", task, file, String("columns" in input ? input.columns : 0)];
  return JSON.parse(execFileSync(interpreter, words, { env, input: JSON.stringify(options), encoding: "utf8" }));
}

interface WasmPeers {
  memory: WebAssembly.Memory;
  room(count: number): number;
  kmeans(columns: number, k: number): number;
  ward(columns: number): number;
}

let compiled: WebAssembly.Module | undefined;

/** linfa and kodama as WebAssembly with SIMD, holding `data`. */
export function wasmPeers(data: Data): WasmPeers {
  const target = join(CACHE, "wasm-peers");
  if (!compiled) {
    useRust();
    run(
      "cargo",
      "build",
      "--quiet",
      "--release",
      "--manifest-path",
      "bench/wasm-peers/Cargo.toml",
      "--target",
      "wasm32-unknown-unknown",
      "--target-dir",
      target,
    );
    compiled = new WebAssembly.Module(readFileSync(join(target, "wasm32-unknown-unknown/release/wasm_peers.wasm")));
  }
  const peers = new WebAssembly.Instance(compiled).exports as unknown as WasmPeers;
  const start = peers.room(data.values.length);
  new Float32Array(peers.memory.buffer, start, data.values.length).set(data.values);
  return peers;
}

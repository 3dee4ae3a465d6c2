// Other people's libraries, installed outside the checkout. They are no dependency of the product.
import { execFileSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import type { Data } from "../pkg/index.js";
import { run } from "../scripts/shell.ts";
import { CACHE, pythonWith } from "../scripts/toolchain.ts";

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

/** Runs a task of peer.py, natively and on one thread. OURS=1 skips it. */
export function python(task: string, input: Data | Uint8Array, options: object = {}): Timing {
  if (process.env.OURS) return { ms: 0 };
  interpreter ??= pythonWith("scikit-learn", "fastcluster", "pandas", "openpyxl", "odfpy");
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

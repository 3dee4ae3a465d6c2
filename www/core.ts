// The Rust core with its weights. They are inlined, so that nothing is ever fetched.

import packedCapitals from "../build/capitals.reader.gz";
import init, { Pad } from "../build/clusterpad.js";
import packedWasm from "../build/clusterpad.wasm.gz";
import packedDigits from "../build/digits.reader.gz";
import { unpack } from "./bytes.ts";

export type Alphabet = "digits" | "capitals";

export interface Core {
  module: WebAssembly.Module;
  pads: Record<Alphabet, Pad>;
}

export async function compileCore(): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await unpack(packedWasm));
}

export async function loadCore(compiling: Promise<WebAssembly.Module> = compileCore()): Promise<Core> {
  const [module, digits, capitals] = await Promise.all([compiling, unpack(packedDigits), unpack(packedCapitals)]);
  await init({ module_or_path: module });
  return { module, pads: { digits: new Pad(digits), capitals: new Pad(capitals) } };
}

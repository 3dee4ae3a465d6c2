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

let compiling: Promise<WebAssembly.Module> | undefined;

export function compileCore(): Promise<WebAssembly.Module> {
  compiling ??= unpack(packedWasm).then((bytes) => WebAssembly.compile(bytes));
  return compiling;
}

export async function loadCore(): Promise<Core> {
  const [module, digits, capitals] = await Promise.all([compileCore(), unpack(packedDigits), unpack(packedCapitals)]);
  await init({ module_or_path: module });
  return { module, pads: { digits: new Pad(digits), capitals: new Pad(capitals) } };
}

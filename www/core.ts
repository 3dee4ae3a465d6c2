// The Rust core with its weights. They are inlined, so that nothing is ever fetched.

import packedCapitals from "../build/capitals.reader.gz";
import packedWasm from "../build/clusterpad.wasm.gz";
import packedDigits from "../build/digits.reader.gz";
import init, { Pad } from "../build/wasm/clusterpad.js";
import { unpack } from "./bytes.ts";

export type Alphabet = "digits" | "capitals";

export interface Core {
  module: WebAssembly.Module;
  pads: Record<Alphabet, Pad>;
}

export async function loadCore(): Promise<Core> {
  const [module, digits, capitals] = await Promise.all([
    unpack(packedWasm).then((bytes) => WebAssembly.compile(bytes)),
    unpack(packedDigits),
    unpack(packedCapitals),
  ]);
  await init({ module_or_path: module });
  return { module, pads: { digits: new Pad(digits), capitals: new Pad(capitals) } };
}

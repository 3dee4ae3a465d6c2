// The Rust core with its weights. They are inlined, so that nothing is ever fetched.

import initBrotli, { decompress } from "brotli-dec-wasm/web";
import packedBrotli from "../build/brotli.wasm.gz";
import packedCapitals from "../build/capitals.reader.gz";
import init, { type Bytes, Pad } from "../build/clusterpad.js";
import packedWasm from "../build/clusterpad.wasm.br";
import packedDigits from "../build/digits.reader.gz";
import { fromBase64, unpack } from "./bytes.ts";

export type Alphabet = "digits" | "capitals";

export interface Core {
  module: WebAssembly.Module;
  pads: Record<Alphabet, Pad>;
}

let compiling: Promise<WebAssembly.Module> | undefined;

// Gzip, which is all that every browser can open, would take the page past its 2.5 MB.
async function compiled(): Promise<WebAssembly.Module> {
  const [decoder, packed] = [initBrotli({ module_or_path: unpack(packedBrotli) }), fromBase64(packedWasm)];
  await decoder;
  return WebAssembly.compile(decompress(packed) as Bytes);
}

export function compileCore(): Promise<WebAssembly.Module> {
  compiling ??= compiled();
  return compiling;
}

export async function loadCore(): Promise<Core> {
  const [module, digits, capitals] = await Promise.all([compileCore(), unpack(packedDigits), unpack(packedCapitals)]);
  await init({ module_or_path: module });
  return { module, pads: { digits: new Pad(digits), capitals: new Pad(capitals) } };
}

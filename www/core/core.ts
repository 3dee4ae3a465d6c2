// The Rust core with its weights. They are inlined, so that nothing is ever fetched.
import packedCapitals from "../../build/capitals.reader.gz";
import init, { type Bytes, Pad } from "../../build/clusterpad.js";
import packedDigits from "../../build/digits.reader.gz";
import { unpack } from "../bytes.ts";
import { unpackCore } from "./unpack.ts";

export type Alphabet = "digits" | "capitals";

export interface Core {
  module: WebAssembly.Module;
  pads: Record<Alphabet, Pad>;
}

let bytes: () => Promise<Bytes>;
let compiling: Promise<WebAssembly.Module> | undefined;

/** The page, the element and the package each carry the `packed` core their own way, and hand it over before all else. */
export function provideCore(packed: string, unpacked?: Promise<Bytes | undefined>): void {
  bytes = async () => (await unpacked) ?? unpackCore(packed);
}

export function compileCore(): Promise<WebAssembly.Module> {
  compiling ??= bytes().then((core) => WebAssembly.compile(core));
  return compiling;
}

export async function loadCore(): Promise<Core> {
  const [module, digits, capitals] = await Promise.all([compileCore(), unpack(packedDigits), unpack(packedCapitals)]);
  await init({ module_or_path: module });
  return { module, pads: { digits: new Pad(digits), capitals: new Pad(capitals) } };
}

// What every part of the page uses once the core has loaded.

import packedMap from "../../build/digits.map.gz";
import { unpack } from "../bytes.ts";
import { type Core, compileCore, loadCore } from "../core.ts";
import { Bridge, files } from "../engine/bridge.ts";
import { fileOf } from "../engine/source.ts";
import { type Catalogue, catalogue as listEverything } from "../wasm.ts";

export let core: Core;
export let engine: Bridge;
export let catalogue: Catalogue;

export async function startServices(): Promise<void> {
  // The worker starts while the core compiles.
  const compiling = compileCore();
  engine = new Bridge(compiling);
  const [loaded, digitsMap] = await Promise.all([loadCore(compiling), unpack(packedMap), engine.connection()]);
  core = loaded;
  files.set(fileOf({ kind: "sample", name: "digits" }), digitsMap);

  catalogue = listEverything();
}

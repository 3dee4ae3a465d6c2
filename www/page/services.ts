// What every part of the page uses once the core has loaded.

import packedMap from "../../build/digits.map.gz";
import { unpack } from "../bytes.ts";
import { type Core, loadCore } from "../core.ts";
import { Bridge, files } from "../engine/bridge.ts";
import { fileOf } from "../engine/source.ts";
import { type Catalogue, catalogue as listEverything } from "../wasm.ts";

export let core: Core;
export let engine: Bridge;
export let catalogue: Catalogue;

export async function startServices(): Promise<void> {
  const [loaded, digitsMap] = await Promise.all([loadCore(), unpack(packedMap)]);
  core = loaded;
  files.set(fileOf({ kind: "sample", name: "digits" }), digitsMap);
  engine = new Bridge(core.module);
  catalogue = listEverything();
}

// What every part of the page uses once the core has loaded.
import { type Core, loadCore } from "../core.ts";
import { Bridge } from "../engine/bridge.ts";
import { type Catalogue, catalogue as listEverything } from "../wasm.ts";

export let core: Core;
export let engine: Bridge;
export let catalogue: Catalogue;

export async function startServices(): Promise<void> {
  core = await loadCore();
  engine = new Bridge(core.module);
  catalogue = listEverything();
}

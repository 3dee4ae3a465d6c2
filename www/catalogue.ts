// Everything that can be chosen, as the core declared it to the build.
import declared from "../build/catalogue.json" with { type: "json" };
import type { Catalogue } from "./wasm.ts";

export const catalogue = declared as Catalogue;

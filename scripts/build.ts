// Writes pkg/. Each stage's intermediate files go to build/.
import { bundle } from "./build/bundle.ts";
import { compile } from "./build/compile.ts";

await compile();
// Loaded only now, since it imports what has just been compiled.
await (await import("./build/prepare.ts")).prepare();
await bundle();

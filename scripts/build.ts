// Writes pkg/, by way of build/.
import { bundle } from "./build/bundle.ts";
import { made } from "./build/cache.ts";
import { bind, compile, compress } from "./build/compile.ts";
import { runAside } from "./shell.ts";

const compiled = compile();
// The compiled core holds all code and data that the weights and maps are made from, so no list of sources is kept.
await made("build", [compiled, "scripts", "package-lock.json"], async () => {
  bind(compiled);
  const training = ["digits", "capitals"].map((alphabet) =>
    runAside(process.execPath, "--import=tsx", "scripts/build/train-pad.ts", alphabet),
  );
  await compress();
  // Loaded only now, since it imports the bindings.
  await (await import("./build/prepare.ts")).prepare();
  await Promise.all(training);
});
await bundle();

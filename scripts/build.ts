// Writes pkg/, by way of build/.
import { bundle } from "./build/bundle.ts";
import { made } from "./build/cache.ts";
import { bind, compile, pack } from "./build/compile.ts";
import { runAside } from "./shell.ts";

const compiled = compile();
// The compiled core holds all code and data that the weights and maps are made from, so no list of sources is kept.
await made("build", [compiled, "scripts/build", "package-lock.json"], async () => {
  bind(compiled);
  const precompute = async (): Promise<void> => {
    for (const [script = "", ...words] of [["train-pad.ts", "digits"], ["train-pad.ts", "capitals"], ["prepare.ts"]])
      await runAside(process.execPath, `scripts/build/${script}`, ...words);
  };
  await Promise.all([pack(), precompute()]);
});
await bundle();

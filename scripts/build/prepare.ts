// Computes, with the crate's own code, what every visitor would otherwise compute alike.
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { Bench, catalogue, initSync, Pad, Rows } from "../../build/wasm/clusterpad.js";
import { finish } from "../../www/engine/jobs.ts";
import { PREPARED_MAP } from "../../www/engine/source.ts";
import { made } from "./cache.ts";
import { optionTypes } from "./option-types.ts";

const BASICS = ["data", "src/data", "src/distance", "src/random.rs"];

export async function prepare(): Promise<void> {
  initSync({ module: readFileSync("build/wasm/clusterpad_bg.wasm") });
  writeFileSync("build/options.d.ts", optionTypes(catalogue()));
  for (const alphabet of ["digits", "capitals"]) {
    const inputs = [...BASICS, "src/pad", "src/glyph", "src/cluster/kmeans", "src/classify/mlp/network.rs"];
    await made(`${alphabet}.reader.gz`, inputs, () => gzipSync(Pad.train(alphabet), { level: 9 }));
  }
  await made("digits.map.gz", [...BASICS, "src/map"], () =>
    gzipSync(finish<Float32Array>(new Bench(Rows.sample("digits")).formMap(PREPARED_MAP))),
  );
  await made("thumbnails.json", [...BASICS, "src/map", "src/workbench/frame.rs"], () => {
    const thumbnail = (name: string): unknown => {
      const request = {
        options: { method: "kmeans", k: 1 },
        changes: [],
        axes: { kind: name === "digits" ? "map" : "auto" },
      };
      return finish(new Bench(Rows.sample(name)).thumbnail(request));
    };
    return Buffer.from(
      JSON.stringify(Object.fromEntries(catalogue().samples.map(({ name }) => [name, thumbnail(name)]))),
    );
  });
}

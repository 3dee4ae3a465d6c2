// Computes, with the crate's own code, what every visitor would otherwise compute alike.
import { readFileSync, writeFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { catalogue, initSync, Pad, type Request, type Response, Session } from "../../build/clusterpad.js";
import { optionTypes } from "./option-types.ts";

export async function prepare(): Promise<void> {
  initSync({ module: readFileSync("build/clusterpad_bg.wasm") });
  const session = new Session();
  const ask = async (name: string, request: Request): Promise<Response["value"]> => {
    const host = { file: () => Promise.reject(new Error("Nothing is prepared yet.")), preview: () => {} };
    const job = session.answer({ kind: "sample", name }, request, host);
    for (; ; await setImmediate()) {
      const done = job.advance(1000);
      if (done) return (done[0] as Response).value;
    }
  };
  writeFileSync("build/options.d.ts", optionTypes(catalogue()));
  writeFileSync("build/catalogue.json", JSON.stringify(catalogue()));
  for (const alphabet of ["digits", "capitals"]) {
    console.log(`Training the pad on ${alphabet}`);
    writeFileSync(`build/${alphabet}.reader.gz`, gzipSync(Pad.train(alphabet), { level: 9 }));
  }
  const map = await ask("digits", { kind: "formMap", run: { changes: [], axes: { kind: "map" } } });
  writeFileSync("build/digits.map.gz", gzipSync(map as Uint8Array));
  const thumbnails: Record<string, unknown> = {};
  for (const { name } of catalogue().samples) {
    const axes = { kind: name === "digits" ? "map" : "auto" } as const;
    thumbnails[name] = await ask(name, {
      kind: "thumbnail",
      run: { options: { method: "kmeans", k: 1 }, changes: [], axes },
    });
  }
  writeFileSync("build/thumbnails.json", JSON.stringify(thumbnails));
}

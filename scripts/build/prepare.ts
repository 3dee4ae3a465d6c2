// Computes, with the crate's own code, what every visitor would otherwise compute alike.
import { readFileSync, writeFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import {
  catalogue,
  initSync,
  type Request,
  type Response,
  type RunRequest,
  Session,
  type Source,
} from "../../build/clusterpad.js";
import { optionTypes } from "./option-types.ts";

async function prepare(): Promise<void> {
  initSync({ module: readFileSync("build/clusterpad_bg.wasm") });
  const session = new Session();
  const ask = async (source: Source, request: Request): Promise<Response["value"]> => {
    const host = {
      file: () => Promise.reject(new Error("Nothing is prepared yet.")),
      wantsStep: () => false,
      show: () => {},
    };
    const job = session.answer(source, request, host);
    for (; ; await setImmediate()) {
      const done = job.advance(1000);
      if (done) return (done[0] as Response).value;
    }
  };
  writeFileSync("build/options.d.ts", optionTypes(catalogue()));
  writeFileSync("build/catalogue.json", JSON.stringify(catalogue()));
  for (const [file, penDrawn] of [
    ["digits", false],
    ["digits-with-drawn", true],
  ] as const) {
    const run: RunRequest = { changes: [], axes: { kind: "map" } };
    const map = await ask({ kind: "sample", name: "digits", penDrawn }, { kind: "formMap", run });
    writeFileSync(`build/${file}.map.gz`, gzipSync(map as Uint8Array));
  }
  const gas: RunRequest = { options: { method: "growing-gas", maxNodes: 40 }, changes: [], axes: { kind: "auto" } };
  const moons: Source = { kind: "sample", name: "moons", most: 160 };
  const stills: string[] = [];
  for (const step of [4, 12, 30, undefined])
    stills.push(String(await ask(moons, { kind: "svg", run: { ...gas, step }, figure: "map", byClass: false })));
  writeFileSync("build/poster.txt", stills.join(""));
  const thumbnails: Record<string, unknown> = {};
  for (const { name } of catalogue().samples) {
    const axes = { kind: name === "digits" ? "map" : "auto" } as const;
    thumbnails[name] = await ask(
      { kind: "sample", name, penDrawn: name === "digits" },
      {
        kind: "thumbnail",
        run: { options: { method: "kmeans", k: 1 }, changes: [], axes },
      },
    );
  }
  writeFileSync("build/thumbnails.json", JSON.stringify(thumbnails));
}

await prepare();

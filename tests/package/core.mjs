// The core's own bindings, for what the page uses and the package does not.
import { readFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { gunzipSync } from "node:zlib";
import { initSync, Pad, Session } from "../../build/clusterpad.js";

initSync({ module: readFileSync("build/clusterpad_bg.wasm") });
const session = new Session();

/** The value of the response to a `request`. A table's source has its `text` with it. */
export async function ask({ text, ...source }, request) {
  const host = { file: () => new Blob([text]).arrayBuffer(), wantsStep: () => false, show() {} };
  const job = session.answer(source, request, host);
  for (; ; await setImmediate()) {
    const done = job.advance(1000);
    if (done) return done[0].value;
  }
}

export const built = (name) => gunzipSync(readFileSync(`build/${name}.gz`));

/** A pad's reader that has been taught some `examples`. */
export function padOf(alphabet, ...examples) {
  const pad = new Pad(built(`${alphabet}.reader`));
  pad.teach(examples.map((example) => ({ strokes: [], cells: [], ...example })));
  return pad;
}

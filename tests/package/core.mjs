// The core's own bindings, for what the page uses and the package does not.
import { readFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { initSync, Session } from "../../build/clusterpad.js";

initSync({ module: readFileSync("build/clusterpad_bg.wasm") });
const session = new Session();

/** The value of the response to a `request`. A table's source has its `text` with it. */
export async function ask({ text, ...source }, request) {
  const job = session.answer(source, request, { file: () => new Blob([text]).arrayBuffer(), preview() {} });
  for (; ; await setImmediate()) {
    const done = job.advance(1000);
    if (done) return done[0].value;
  }
}

import assert from "node:assert/strict";
import { test } from "node:test";
import { MapPainter } from "../../build/clusterpad.js";
import { failureOf } from "../../www/engine/serve.ts";
import "./core.mjs";

test("a panic is told from a lack of memory, and says where it was", () => {
  assert.throws(
    () => new MapPainter().setLayout(Uint8Array.of(255)),
    (error) => /fault of its own.*src\/wasm.*pictures come from this same build/s.test(failureOf(0, error).panic),
  );
  assert.deepEqual(failureOf(0, new WebAssembly.RuntimeError("unreachable")), { kind: "crash" });
});

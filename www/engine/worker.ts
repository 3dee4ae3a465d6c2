// The worker's script. Its first message is the compiled core.
import { initSync } from "../wasm.ts";
import type { ToEngine } from "./messages.ts";
import { serve } from "./serve.ts";

self.onmessage = ({ data: module }: MessageEvent<WebAssembly.Module>) => {
  initSync({ module });
  const receive = serve((message, transfer) => self.postMessage(message, { transfer }));
  self.onmessage = ({ data }: MessageEvent<ToEngine>) => receive(data);
  self.postMessage({ kind: "ready" });
};
// A module that cannot be received is a failure to start, like a forbidden worker.
self.onmessageerror = () => self.reportError(new Error("The core did not arrive."));

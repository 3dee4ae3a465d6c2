// A small script in the page's head. Its worker unpacks the core while the browser parses the page's main script.
import unpacker from "../../build/unpacker.txt";
import type { Bytes } from "../wasm.ts";

let worker: Worker | undefined;

/** Nothing where workers are forbidden, or in a frame, which does no work until it is seen. */
export const unpacked: Promise<Bytes | undefined> = new Promise<Bytes>((done, fail) => {
  if (parent !== window) return fail();
  // A worker starts only while the page's thread is free, as it is while the file arrives.
  worker = new Worker(URL.createObjectURL(new Blob([unpacker], { type: "text/javascript" })));
  worker.onmessage = ({ data }: MessageEvent<Bytes>) => done(data);
  worker.onerror = fail;
})
  .catch(() => undefined)
  .finally(() => worker?.terminate());

export function begin(): void {
  worker?.postMessage(document.querySelector("script#core")?.textContent);
}

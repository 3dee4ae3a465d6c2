// Gzip, which is all that every browser can open, would take the page past its 2.5 MB. So the core is packed with Brotli.
import initBrotli, { decompress } from "brotli-dec-wasm/web";
import { fromBase64, unpack } from "../bytes.ts";
import type { Bytes } from "../wasm.ts";

/** `packed` is the gzipped decoder and the core, each in base64, with a space between them. */
export async function unpackCore(packed: string): Promise<Bytes> {
  const [decoder = "", core = ""] = packed.split(" ");
  const [ready, bytes] = [initBrotli({ module_or_path: unpack(decoder) }), fromBase64(core)];
  await ready;
  return decompress(bytes) as Bytes;
}

import type { Bytes } from "./wasm.ts";

export function fromBase64(text: string): Bytes {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = characters.charCodeAt(index);
  return bytes;
}

/** Opens a gzipped file that the bundler has inlined. */
export async function unpack(base64: string): Promise<Bytes> {
  const stream = new Blob([fromBase64(base64)]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

export function toBase64(bytes: Uint8Array): string {
  const CHUNK = 3 * 8192;
  return Array.from({ length: Math.ceil(bytes.length / CHUNK) }, (_, chunk) =>
    btoa(String.fromCharCode(...bytes.subarray(chunk * CHUNK, (chunk + 1) * CHUNK))),
  ).join("");
}

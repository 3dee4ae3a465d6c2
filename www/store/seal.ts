// AES-GCM, chunk by chunk. Each chunk's IV is the file's nonce and its own number.
import { fromBase64, toBase64 } from "../bytes.ts";
import type { Bytes } from "../wasm.ts";

/** Small enough to be encrypted between two frames. */
const CHUNK_BYTES = 2 ** 20;
const IV_BYTES = 12;
const TAG_BYTES = 16;

export interface Sealed {
  nonce: Bytes;
  chunks: Blob;
  /** Where it is not stored, it is 4 MB. */
  chunkBytes?: number;
}

export function newSecret(): string {
  return toBase64(crypto.getRandomValues(new Uint8Array(32)));
}

async function transformed(given: Sealed, secret: string, way: "encrypt" | "decrypt"): Promise<Blob> {
  const { nonce, chunks, chunkBytes = 4 * 2 ** 20 } = given;
  const key = await crypto.subtle.importKey("raw", fromBase64(secret), "AES-GCM", false, [way]);
  const [size, parts] = [chunkBytes + (way === "decrypt" ? TAG_BYTES : 0), [] as Blob[]];
  for (let start = 0; start < chunks.size; start += size) {
    const iv = Uint8Array.of(...nonce, parts.length, parts.length >> 8).slice(0, IV_BYTES);
    const chunk = await chunks.slice(start, start + size).arrayBuffer();
    parts.push(new Blob([await crypto.subtle[way]({ name: "AES-GCM", iv }, key, chunk)]));
  }
  return new Blob(parts);
}

export async function seal(blob: Blob, secret: string): Promise<Sealed> {
  const plain = { nonce: crypto.getRandomValues(new Uint8Array(IV_BYTES - 2)), chunks: blob, chunkBytes: CHUNK_BYTES };
  return { ...plain, chunks: await transformed(plain, secret, "encrypt") };
}

export function unseal(sealed: Sealed, secret: string): Promise<Blob> {
  return transformed(sealed, secret, "decrypt");
}

// Opened files in IndexedDB. That outlives the tab, and other local files can read it, so they are encrypted with a
// secret that only the tab has. What a closed tab leaves is unreadable at once, and swept away later.
import { clear, createStore, delMany, get, keys, set, type UseStore } from "idb-keyval";
import { fromBase64, toBase64 } from "../bytes.ts";

/** Small enough to be encrypted between two frames. */
const CHUNK_BYTES = 4 * 2 ** 20;
const TAG_BYTES = 16;
/** A tab that is asleep, or away on another site, looks like a closed one. */
const GRACE_MS = 12 * 3_600_000;

interface Sealed {
  nonce: Uint8Array<ArrayBuffer>;
  chunks: Blob;
}

function database(): UseStore {
  return createStore("clusterpad", "files");
}

export function randomId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

export function newSecret(): string {
  return toBase64(crypto.getRandomValues(new Uint8Array(32)));
}

/** Every method rejects where storage is refused. A file lies under "visit/key", and the visit's last sign of life under "visit/". */
export class Vault {
  readonly #database = database();

  constructor(
    readonly visit: string,
    readonly secret: string,
  ) {}

  /** AES-GCM, chunk by chunk. Each chunk's IV is the file's nonce and its own number. */
  async #transformed(blob: Blob, nonce: Sealed["nonce"], way: "encrypt" | "decrypt"): Promise<Blob> {
    const key = await crypto.subtle.importKey("raw", fromBase64(this.secret), "AES-GCM", false, [way]);
    const [size, parts] = [CHUNK_BYTES + (way === "decrypt" ? TAG_BYTES : 0), [] as Blob[]];
    for (let start = 0; start < blob.size; start += size) {
      const [iv, chunk] = [Uint8Array.of(...nonce, parts.length), await blob.slice(start, start + size).arrayBuffer()];
      parts.push(new Blob([await crypto.subtle[way]({ name: "AES-GCM", iv }, key, chunk)]));
    }
    return new Blob(parts);
  }

  async put(file: string, blob: Blob): Promise<void> {
    await this.touch();
    const nonce = crypto.getRandomValues(new Uint8Array(11));
    const sealed: Sealed = { nonce, chunks: await this.#transformed(blob, nonce, "encrypt") };
    await set(`${this.visit}/${file}`, sealed, this.#database);
  }

  async get(file: string): Promise<Blob | undefined> {
    const sealed = await get<Sealed>(`${this.visit}/${file}`, this.#database);
    return sealed && this.#transformed(sealed.chunks, sealed.nonce, "decrypt");
  }

  async has(file: string): Promise<boolean> {
    return (await keys(this.#database)).includes(`${this.visit}/${file}`);
  }

  async delete(file: string): Promise<void> {
    await delMany([`${this.visit}/${file}`], this.#database);
  }

  /** Says that the visit is still going on. */
  async touch(): Promise<void> {
    await set(`${this.visit}/`, Date.now(), this.#database);
  }

  /** Deletes the files of visits that have long given no sign of life. */
  async sweep(): Promise<void> {
    for (const key of await keys<string>(this.#database)) {
      const seen = (await get<number>(`${key.split("/")[0]}/`, this.#database)) ?? 0;
      if (Date.now() - seen > GRACE_MS) await delMany([key], this.#database);
    }
  }

  /** Deletes the files of all visits. */
  async clear(): Promise<void> {
    await clear(this.#database);
  }
}

// Opened files in IndexedDB. That outlives the tab, and other local files can read it, so they are encrypted with a
// secret that only the tab has. What a closed tab leaves is unreadable at once, and swept away later.
import { clear, createStore, delMany, get, keys, set, type UseStore } from "idb-keyval";
import { type Sealed, seal, unseal } from "./seal.ts";

/** A tab that is asleep, or away on another site, looks like a closed one. */
const GRACE_MS = 12 * 3_600_000;

function database(): UseStore {
  return createStore("clusterpad", "files");
}

export function randomId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** Every method rejects where storage is refused. A file lies under "visit/key", and the visit's last sign of life under "visit/". */
export class Vault {
  readonly #database = database();

  constructor(
    readonly visit: string,
    readonly secret: string,
  ) {}

  async put(file: string, blob: Blob): Promise<void> {
    await this.touch();
    await set(`${this.visit}/${file}`, await seal(blob, this.secret), this.#database);
  }

  async get(file: string): Promise<Blob | undefined> {
    const sealed = await get<Sealed>(`${this.visit}/${file}`, this.#database);
    return sealed && unseal(sealed, this.secret);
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

// The files that a document and its history refer to. They are blobs, which the browser keeps off the page's heap.
import { signal } from "@preact/signals";
import type { Doc } from "./document.ts";
import { filesIn } from "./own-data.ts";
import type { History } from "./store.ts";
import type { Vault } from "./vault.ts";

/** Undo reaches back to the table before the open one, and to earlier ones while all of those fit in this. */
const MOST_EARLIER_BYTES = 128 * 2 ** 20;

interface Entry {
  size: number;
  /** None while it lies only in the vault. */
  blob?: Promise<Blob | undefined>;
  /** Where it would come from after a reload. */
  home?: "vault" | "page";
}

export class Files {
  readonly #entries = new Map<string, Entry>();
  /** The keys of those that a reload would lose. */
  readonly unsaved = signal<string[]>([]);
  readonly vault: Pick<Vault, "put" | "get" | "has" | "delete" | "touch">;

  /** `stored` has the sizes of those that are in the vault already. */
  constructor(vault: Files["vault"], stored: Record<string, number> = {}) {
    this.vault = vault;
    for (const [key, size] of Object.entries(stored)) this.#entries.set(key, { size, home: "vault" });
  }

  get stored(): Record<string, number> {
    return Object.fromEntries(
      [...this.#entries].filter(([, { home }]) => home === "vault").map(([key, { size }]) => [key, size]),
    );
  }

  has(key: string): boolean {
    return this.#entries.has(key);
  }

  sizeOf(key: string): number {
    return this.#entries.get(key)?.size ?? 0;
  }

  async get(key: string): Promise<Blob | undefined> {
    const entry = this.#entries.get(key);
    if (entry) entry.blob ??= this.vault.get(key).catch(() => undefined);
    return entry?.blob;
  }

  /** It is at hand at once. The promise resolves when it is stored, or storage has refused it. */
  async add(key: string, blob: Blob, home?: "page"): Promise<void> {
    const entry: Entry = { size: blob.size, blob: Promise.resolve(blob), home };
    this.#entries.set(key, entry);
    if (home) return;
    this.unsaved.value = [...this.unsaved.peek(), key];
    try {
      await this.vault.put(key, blob);
      entry.home = "vault";
      this.unsaved.value = this.unsaved.peek().filter((other) => other !== key);
      if (!this.has(key)) await this.vault.delete(key);
    } catch {
      // It stays among the unsaved.
    }
  }

  /** For a file that came with the page. */
  forget(key: string): void {
    this.#entries.delete(key);
  }

  /** How many of the oldest steps must be forgotten for their files' sake. */
  stepsTooOld(document: Doc, { past }: History): number {
    const [open, earlier] = [filesIn(document), new Set<string>()];
    const isTooOld = ({ fields }: History["past"][number]): boolean => {
      for (const key of filesIn(fields)) if (!open.includes(key)) earlier.add(key);
      return earlier.size > 1 && [...earlier].reduce((bytes, key) => bytes + this.sizeOf(key), 0) > MOST_EARLIER_BYTES;
    };
    return past.findLastIndex(isTooOld) + 1;
  }

  /** Keeps the `open` files at hand and the `earlier` ones in the vault, and deletes all others. */
  keepOnly(open: string[], earlier: string[]): void {
    for (const [key, entry] of this.#entries) {
      if (open.includes(key) || entry.home === "page") continue;
      if (entry.home) entry.blob = undefined;
      if (earlier.includes(key)) continue;
      this.#entries.delete(key);
      this.vault.delete(key).catch(() => {});
    }
  }

  /** Stores again what another tab has swept away while this one slept, if it is still at hand. */
  async renew(): Promise<void> {
    for (const [key, { blob, home }] of this.#entries) {
      if (home !== "vault") continue;
      const lost = (await this.vault.has(key)) ? undefined : await blob;
      await (lost ? this.add(key, lost) : this.vault.touch());
    }
  }
}

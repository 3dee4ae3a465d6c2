// Keeps the address and the document in step. A history entry has the whole state, even where its address leaves the
// user's data out.

import { effect } from "@preact/signals";
import * as v from "valibot";
import { openLink } from "../store/actions/course.ts";
import { type Doc, type Example, fileOf, Shared, VERSION } from "../store/document.ts";
import { decode, type Link } from "../store/link.ts";
import { ownData, sourcesInSteps } from "../store/own-data.ts";
import { isAllowed } from "../store/shelves.ts";
import { savedInPage } from "../ui/page-file.ts";
import { lessonOf } from "../workspace/library.ts";
import { linkTo } from "../workspace/links.ts";
import type { Workspace } from "../workspace/workspace.ts";

const SETTLE_MS = 250;
/** Changes to these are places to go back to. */
const MILESTONES = ["view", "source", "options", "changes", "lesson"] as const;

const Entry = v.object({ visit: v.string(), epoch: v.number(), version: v.literal(VERSION), state: Shared });

export function currentEntry(): v.InferOutput<typeof Entry> | undefined {
  return v.is(Entry, history.state) ? v.parse(Entry, history.state) : undefined;
}

export class Address {
  /** The state that the address now stands for. */
  #written?: Doc;
  #hash = "";
  /** What came with the link that was opened, and so may stay in the address. */
  #given: { own: string[]; taught: Example[] } = { own: [], taught: [] };

  constructor(readonly workspace: Workspace) {}

  /** Makes the files and characters of a link available. */
  async #unpacked(text: string, home?: "page"): Promise<Link> {
    const { files, characters, engine } = this.workspace;
    const link = await decode(text);
    const file = fileOf(link.state.source);
    if (file !== undefined && !link.files.has(file) && !files.has(file))
      throw new Error("This link is about a file that is not in it.");
    for (const [key, blob] of link.files) {
      // Another link may have used this key for other contents.
      if (files.has(key) && this.#written) engine.close();
      if (!files.has(key) || this.#written) void files.add(key, blob, home);
    }
    const sources = [link.state.source, ...sourcesInSteps(link.state)];
    characters.borrow(
      link.taught,
      sources.some(({ kind }) => kind === "alphabet"),
    );
    const own = ownData(link.state).map(({ id }) => id);
    if (home) [this.workspace.savedData, this.workspace.taking.given] = [own, link.state.lesson?.markdown];
    else this.#given = { own, taught: link.taught };
    return link;
  }

  /** What the address holds, or else the saved page. None if neither holds anything. */
  async linked(): Promise<Link | undefined> {
    const saved = savedInPage() ? await this.#unpacked(savedInPage(), "page") : undefined;
    if (location.hash.length < 2) return saved;
    // A saved page may be reached with a fragment that is none of ours.
    const link = await this.#unpacked(location.hash.slice(1)).catch((error: Error) =>
      saved && !this.#written ? saved : Promise.reject(error),
    );
    // An address holds no keys, which the page's own copy of the lesson may.
    const [{ lesson }, own] = [link.state, saved?.state.lesson ?? null];
    const isOwn = lesson && own && lessonOf(lesson)?.id === lessonOf(own)?.id;
    return isOwn ? { ...link, state: { ...link.state, lesson: { ...own, step: lesson.step } } } : link;
  }

  /** The browser has gone to another entry, or the user has typed another link. */
  async #navigated(): Promise<void> {
    const { act, keeper, run, store, ui } = this.workspace;
    const entry = currentEntry();
    try {
      if (entry?.visit === keeper.vault.visit && entry.epoch === keeper.epoch.peek()) {
        act(openLink(entry.state, "go back or forward"));
      } else if (entry?.visit !== keeper.vault.visit && location.hash !== this.#hash) {
        const link = await this.linked();
        if (link?.withheld) throw new Error(WITHHELD);
        if (link) act({ ...openLink(link.play ? { ...link.state, step: 0 } : link.state), plays: link.play });
        if (link?.files.size) run.retry();
      }
    } catch (error) {
      ui.warn(`${(error as Error).message} Your work here is as it was.`);
    }
    this.#written = store.document.peek();
    await this.#write(this.#written);
  }

  #enter(way: "pushState" | "replaceState", document: Doc, hash?: string): void {
    const { vault, epoch } = this.workspace.keeper;
    const entry = { visit: vault.visit, epoch: epoch.peek(), version: VERSION, state: v.parse(Shared, document) };
    // A srcdoc frame has no address of its own to change.
    isAllowed(() => history[way](entry, "", hash && `${location.href.split("#")[0]}#${hash}`));
    [this.#written, this.#hash] = [document, location.hash];
  }

  async #write(now: Doc): Promise<void> {
    const { own, taught } = this.#given;
    // A table that cannot be read has no address; the view tells why.
    const hash = await linkTo(this.workspace, now, { own, taught, isForHere: true }).catch(() => undefined);
    if (!hash || now !== this.workspace.store.document.peek()) return;
    // An embed must add nothing to its host's history.
    const pushes = parent === window && MILESTONES.some((key) => now[key] !== this.#written?.[key]);
    this.#enter(pushes ? "pushState" : "replaceState", now, hash);
  }

  follow(): void {
    const { store, keeper } = this.workspace;
    // The entry names the visit from the start, for a reload to find.
    this.#enter("replaceState", store.document.peek());
    addEventListener("popstate", () => this.#navigated());
    effect(() => {
      if (keeper.epoch.value) this.#given = { own: [], taught: [] };
    });
    effect(() => {
      const now = store.document.value;
      if (now === this.#written) return;
      const timer = setTimeout(() => this.#write(now), SETTLE_MS);
      return () => clearTimeout(timer);
    });
  }
}

export const WITHHELD = "This link is about someone's own table or texts, which were not put in it.";

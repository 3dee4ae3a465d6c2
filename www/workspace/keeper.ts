// Keeps a workspace through a reload, and its draft and answers beyond that.

import { batch, computed, effect, signal } from "@preact/signals";
import { adoptSheet } from "../store/actions/course.ts";
import { adoptDraft } from "../store/actions/draft.ts";
import { CHARACTERS_KEY } from "../store/characters.ts";
import { type Doc, LANDING } from "../store/document.ts";
import { filesIn } from "../store/own-data.ts";
import { isNamed, type Sheet } from "../store/questions.ts";
import { isAllowed, shelves } from "../store/shelves.ts";
import type { Vault } from "../store/vault.ts";
import { deleteVisits, storeVisit } from "../store/visit.ts";
import type { Workspace } from "./workspace.ts";

const SETTLE_MS = 500;
const RENEW_MS = 3_600_000;

function storeSheet(sheet: Sheet): void {
  const others = shelves.sheets.get(sheet.lesson)?.filter((other) => !isNamed(sheet.name)(other));
  shelves.sheets.set([sheet, ...(others ?? [])], sheet.lesson);
}

export class Keeper {
  /** What storage last refused. */
  readonly isRefused = { visit: signal(false), draft: signal(false), sheet: signal(false) };
  /** Changes when everything is deleted, which voids the browser's earlier history entries. */
  readonly epoch = signal(0);
  #isAdopting = false;

  constructor(
    readonly workspace: Workspace,
    readonly vault: Vault,
    readonly page: string,
  ) {}

  #store(): void {
    const { store, files, trials, characters } = this.workspace;
    const {
      vault: { visit, secret },
      page,
    } = this;
    const kept = {
      document: store.document.peek(),
      ...store.history.peek(),
      files: files.stored,
      trials: trials.results.peek(),
      alphabet: characters.apart.peek(),
    };
    this.isRefused.visit.value = !isAllowed(() =>
      storeVisit(visit, { ...kept, page, secret, epoch: this.epoch.peek() }),
    );
  }

  #adopt(take: () => void): void {
    this.#isAdopting = true;
    isAllowed(take);
    this.#isAdopting = false;
  }

  /** Takes up the draft and the answers that are stored, which another tab may have written. */
  adoptStored(): void {
    const { act, chosen, taking } = this.workspace;
    this.#adopt(() => act(adoptDraft(shelves.draft.get())));
    this.#adopt(() => {
      const sheet = taking.lesson.peek()?.copy === "courseSystem" ? null : chosen("sheet");
      const stored = sheet && shelves.sheets.get(sheet.lesson)?.find(isNamed(sheet.name));
      if (stored) act(adoptSheet(stored));
    });
  }

  /** Only a change is written, so a tab that merely holds a value never overwrites another's. */
  #keep<Key extends "draft" | "sheet">(key: Key, write: (value: Doc[Key]) => unknown): void {
    let known = this.workspace.chosen(key);
    effect(() => {
      const value = this.workspace.chosen(key);
      if (value !== known && !this.#isAdopting) this.isRefused[key].value = !isAllowed(() => write(value));
      known = value;
    });
  }

  #wouldLoseWork(): boolean {
    const { store, files, chosen } = this.workspace;
    const { visit, draft, sheet } = this.isRefused;
    const hasUnsavedFile = filesIn(store.document.value).some((key) => files.unsaved.value.includes(key));
    return (
      hasUnsavedFile ||
      (visit.value && store.history.value.past.length > 0) ||
      (draft.value && chosen("draft") !== null) ||
      sheet.value
    );
  }

  follow(): void {
    const { store, files, taking, trials, characters } = this.workspace;
    effect(() => {
      [store.document.value, store.history.value, trials.results.value, files.unsaved.value];
      const timer = setTimeout(() => this.#store(), SETTLE_MS);
      return () => clearTimeout(timer);
    });
    this.#store();
    addEventListener("pagehide", () => this.#store());

    this.#keep("draft", (draft) => shelves.draft.set(draft));
    this.#keep("sheet", (sheet) => sheet?.name && !taking.courseSystem.peek() && storeSheet(sheet));
    addEventListener("storage", ({ key }) => {
      if (key === CHARACTERS_KEY) characters.refresh();
      else this.adoptStored();
    });

    const renew = (): void => void files.renew().catch(() => {});
    document.addEventListener("visibilitychange", () => (document.hidden ? this.#store() : renew()));
    setInterval(renew, RENEW_MS);
    files
      .renew()
      .then(() => this.vault.sweep())
      .catch(() => {});

    // A listener keeps a page out of the back-forward cache, so it is there only while it is needed.
    const wouldLoseWork = computed(() => this.#wouldLoseWork());
    effect(() => {
      if (!wouldLoseWork.value) return;
      const ask = (event: Event): void => event.preventDefault();
      addEventListener("beforeunload", ask);
      return () => removeEventListener("beforeunload", ask);
    });
  }

  /** Leaves only what a lecturer has set. */
  deleteEverything(): void {
    const { store, characters, trials, opening, player, taking, ui } = this.workspace;
    const { parts } = store.document.peek();
    const lesson = taking.lesson.peek()?.copy ? store.document.peek().lesson : null;
    batch(() => {
      opening.cancel();
      player.stop();
      characters.forgetAll();
      trials.results.value = [];
      store.reset({ ...LANDING, parts, lesson });
      this.epoch.value++;
    });
    isAllowed(() => {
      for (const shelf of Object.values(shelves)) shelf.clear();
      deleteVisits();
    });
    taking.goTo(0);
    this.vault.clear().catch(() => {});
    ui.inform("Everything is deleted.");
  }
}

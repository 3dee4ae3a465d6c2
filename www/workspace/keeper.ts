// Keeps a workspace through a reload, and its draft beyond that.

import { batch, computed, effect, signal } from "@preact/signals";
import { adoptDraft } from "../store/actions/course.ts";
import { CHARACTERS_KEY } from "../store/characters.ts";
import { LANDING } from "../store/document.ts";
import { DRAFT_KEY, storeDraft, storedDraft } from "../store/draft.ts";
import { filesIn } from "../store/own-data.ts";
import type { Vault } from "../store/vault.ts";
import { deleteVisits, storeVisit } from "../store/visit.ts";
import type { Workspace } from "./workspace.ts";

const SETTLE_MS = 500;
const RENEW_MS = 3_600_000;

/** Whether `use` went through. Sandboxed frames and some private windows refuse all storage. */
export function isAllowed(use: () => void): boolean {
  try {
    use();
    return true;
  } catch {
    return false;
  }
}

export class Keeper {
  /** What storage last refused. */
  readonly #isRefused = { visit: signal(false), draft: signal(false) };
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
    this.#isRefused.visit.value = !isAllowed(() =>
      storeVisit(visit, { ...kept, page, secret, epoch: this.epoch.peek() }),
    );
  }

  /** Takes up the draft that is stored, which another tab may have written. */
  adoptDraft(): void {
    this.#isAdopting = true;
    isAllowed(() => this.workspace.act(adoptDraft(storedDraft())));
    this.#isAdopting = false;
  }

  #wouldLoseWork(): boolean {
    const { store, files, chosen } = this.workspace;
    const { visit, draft } = this.#isRefused;
    const hasUnsavedFile = filesIn(store.document.value).some((key) => files.unsaved.value.includes(key));
    return (
      hasUnsavedFile ||
      (visit.value && store.history.value.past.length > 0) ||
      (draft.value && chosen("draft") !== null)
    );
  }

  follow(): void {
    const { store, files, chosen, trials, characters } = this.workspace;
    effect(() => {
      [store.document.value, store.history.value, trials.results.value, files.unsaved.value];
      const timer = setTimeout(() => this.#store(), SETTLE_MS);
      return () => clearTimeout(timer);
    });
    this.#store();
    addEventListener("pagehide", () => this.#store());

    // Only a change is written, so a tab that merely holds the draft never overwrites another's.
    let known = chosen("draft");
    effect(() => {
      const draft = chosen("draft");
      if (draft !== known && !this.#isAdopting) this.#isRefused.draft.value = !isAllowed(() => storeDraft(draft));
      known = draft;
    });
    addEventListener("storage", ({ key }) => {
      if (key === DRAFT_KEY) this.adoptDraft();
      if (key === CHARACTERS_KEY) characters.refresh();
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
    const { store, characters, trials, opening, player, ui } = this.workspace;
    batch(() => {
      opening.cancel();
      player.stop();
      characters.forgetAll();
      trials.results.value = [];
      store.reset({ ...LANDING, parts: store.document.peek().parts });
      this.epoch.value++;
    });
    isAllowed(() => {
      localStorage.removeItem(DRAFT_KEY);
      deleteVisits();
    });
    this.vault.clear().catch(() => {});
    ui.inform("Everything is deleted.");
  }
}

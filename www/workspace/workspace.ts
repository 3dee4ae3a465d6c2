// One document, and all that is live about it. A page has one, and nothing about a document lives outside it.

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Core } from "../core/core.ts";
import type { Engine } from "../engine/engine.ts";
import { followAlphabet } from "../store/actions/data.ts";
import { setFold } from "../store/actions/view.ts";
import type { Characters } from "../store/characters.ts";
import { type Doc, fileOf } from "../store/document.ts";
import type { Files } from "../store/files.ts";
import { filesIn } from "../store/own-data.ts";
import type { PartName } from "../store/parts.ts";
import { type Edit, Store } from "../store/store.ts";
import type { Vault } from "../store/vault.ts";
import { Ui } from "../ui/context.ts";
import { Keeper } from "./keeper.ts";
import { Net } from "./net.ts";
import { Opening } from "./opening.ts";
import { Player } from "./player.ts";
import { Run } from "./run.ts";
import { Selecting } from "./selection.ts";
import { Tabs } from "./tabs.ts";
import { Taking } from "./taking.ts";
import { Tools } from "./tools.ts";
import { Trials } from "./trials.ts";

/** What is gone of the work in the map. Cuts are left out, since the number of clusters that they ask for stays. */
function cleared(before: Doc, after: Doc): string | undefined {
  const count = ({ changes }: Doc, kinds: string[]): number =>
    changes.filter(({ action }) => kinds.includes(action.kind)).length;
  const hasLost = (...kinds: string[]): boolean => count(after, kinds) < count(before, kinds);
  if (hasLost("rows")) return "the rows that you had added";
  if (hasLost("move")) return "your moves of the rows";
  if (!hasLost("place", "remove", "resize")) return undefined;
  return `the ${before.options.method === "spheres" ? "spheres" : "centres"} that you had set by hand`;
}

export class Workspace {
  readonly store = new Store();
  readonly onScreen = signal(true);
  /** Whether Present shows the controls. */
  readonly isDrawerOpen = signal(false);
  readonly ui = new Ui({
    isOpen: (id) => this.chosen("folds")[id],
    setOpen: (id, open) => this.act(setFold(id, open)),
    isPresenting: () => this.chosen("present"),
    isFigure: () => this.chosen("figure") !== null,
  });
  readonly player: Player = new Player(this);
  readonly opening: Opening = new Opening(this);
  readonly run: Run = new Run(this);
  readonly selecting: Selecting = new Selecting(this);
  readonly tools: Tools = new Tools(this);
  readonly tabs: Tabs = new Tabs(this);
  readonly net: Net = new Net(this);
  readonly trials: Trials = new Trials(this);
  readonly taking: Taking = new Taking(this);
  readonly keeper: Keeper;
  /** The ids of the own data that were saved in the page itself. */
  savedData: string[] = [];

  /** What the lecturer has locked or hidden, and what a figure or a marked prediction adds to that. */
  readonly parts = computed((): Doc["parts"] => {
    const [parts, controls] = [this.chosen("parts"), this.chosen("figure")?.controls];
    if (controls) return { data: "hidden", ...(!controls.includes("k") && { method: "locked" }) };
    if (!this.taking.isSealed.value) return parts;
    return { timeline: "locked", data: "locked", method: "locked", tools: "locked", ...parts };
  });

  readonly #pad = computed(() => {
    const pad = this.core.pads[this.chosen("alphabet")];
    pad.teach(this.characters.taught.value);
    return { pad };
  });

  /** What is on the pad, read in the page itself so that the answer comes within the frame. */
  readonly reading = computed(() => {
    const [{ pad }, cells] = [this.#pad.value, this.chosen("cells")];
    return cells.length ? pad.readCells(cells) : pad.read(this.chosen("strokes"));
  });

  constructor(
    readonly core: Core,
    readonly engine: Engine,
    readonly files: Files,
    readonly characters: Characters,
    vault: Vault,
    page: string,
  ) {
    this.keeper = new Keeper(this, vault, page);
  }

  readonly chosen = <K extends keyof Doc>(key: K): Doc[K] => this.store.field(key);

  readonly isFree = (part: PartName): boolean => !this.parts.value[part];

  readonly act = (edit: Edit): void => {
    const before = this.store.document.peek();
    this.#change(() => this.store.apply(edit), edit);
    const gone = edit.restarts && cleared(before, this.store.document.peek());
    if (gone) this.ui.inform(`That cleared ${gone}.`, { label: "Bring it back", apply: this.undo });
  };

  readonly undo = (): void => this.#change(() => this.store.undo(), this.store.history.peek().past.at(-1));

  readonly redo = (): void => this.#change(() => this.store.redo(), this.store.history.peek().future.at(-1));

  /** What was under way or on show for the document as it was ends here, whatever changed it. */
  #change(change: () => void, { name, plays, teaching }: Omit<Edit, "apply"> = {}): void {
    try {
      if (teaching) this.characters.change(teaching);
    } catch (error) {
      this.ui.warn(`This cannot be taught: ${(error as Error).message}.`);
      return;
    }
    const before = this.store.document.peek();
    batch(() => {
      change();
      const after = this.store.document.peek();
      if (name) this.ui.dismiss();
      if (after.source !== before.source) this.opening.cancel();
      if (plays) this.player.playFrom(after.step ?? 0);
      else if ((["view", "source", "options", "changes", "step"] as const).some((key) => after[key] !== before[key])) {
        this.player.stop();
      }
    });
  }

  /** Starts following the document, and returns the way to stop. */
  start(): () => void {
    const stops = [
      this.run.follow(),
      this.player.follow(),
      this.selecting.follow(),
      this.net.follow(),
      this.taking.follow(),
      effect(() => this.#releaseFiles()),
      effect(() => {
        const source = this.chosen("source").kind === "alphabet" && this.characters.source.value;
        if (source) untracked(() => this.act(followAlphabet(source)));
      }),
    ];
    return () => {
      for (const stop of stops) stop();
      this.engine.close();
    };
  }

  /** Memory follows the open table. */
  #releaseFiles(): void {
    const document = this.store.document.value;
    const tooOld = this.files.stepsTooOld(document, this.store.history.value);
    if (tooOld) this.store.forgetOldest(tooOld);
    const { past, future } = this.store.history.peek();
    const [shown, opening] = [fileOf(this.run.source.value), this.opening.file.value];
    const open = [fileOf(document.source), shown, opening].filter((key) => key !== undefined);
    this.files.keepOnly(open, [document, ...[...past, ...future].map(({ fields }) => fields)].flatMap(filesIn));
    this.engine.keepOnly(open);
  }
}

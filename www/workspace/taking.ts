// Taking a lesson: its steps, and the student's answers.
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { adoptSheet, answer, goToStep } from "../store/actions/course.ts";
import { type Doc, fileOf, type Lesson, type Setup, same } from "../store/document.ts";
import { arrival, asksForName, emptySheet, isWaiting, markedSteps, setupFor } from "../store/homework.ts";
import { tidied } from "../store/lesson.ts";
import { isNamed, type Reply, replyTo, type Sheet } from "../store/questions.ts";
import { ifAllowed, shelves } from "../store/shelves.ts";
import { lessonOf, textOf } from "./library.ts";
import type { Workspace } from "./workspace.ts";

/** What a course system does, where the page runs in one. */
export interface CourseSystem {
  handIn(): Promise<void>;
}

function storedSheets(lesson: Lesson): Sheet[] {
  return ifAllowed(() => shelves.sheets.get(lesson)) ?? [];
}

export class Taking {
  readonly courseSystem = signal<CourseSystem | undefined>(undefined);
  /** Files of answers, while they are being marked. */
  readonly toMark = signal<File[] | undefined>(undefined);

  /** The lesson that the page was saved with, or a student was given, which Lessons leads back to. */
  given?: string;

  readonly #text = computed(() => textOf(this.workspace.chosen("lesson")));
  readonly lesson = computed(() => lessonOf({ markdown: this.#text.value }));
  readonly step = computed(() => this.lesson.value?.steps[this.workspace.chosen("lesson")?.step ?? 0]);
  readonly question = computed(() => this.step.value?.question);

  /** The lesson that is being taken, or else the draft. */
  readonly atDesk = computed(() => {
    const draft = this.workspace.chosen("draft")?.lesson;
    return this.lesson.value ?? (draft?.steps.length ? tidied(draft) : undefined);
  });
  /** That lesson, if it is the author's copy of some homework. */
  readonly markable = computed(() => {
    const lesson = this.atDesk.value;
    return lesson && !lesson.copy && markedSteps(lesson).length ? lesson : undefined;
  });

  readonly #isOwnSheet = computed(() => {
    const lesson = this.lesson.value;
    return !!lesson && same(this.workspace.chosen("sheet")?.lesson, emptySheet(lesson).lesson);
  });
  readonly sheet = computed((): Sheet | undefined => {
    const lesson = this.lesson.value;
    return this.#isOwnSheet.value ? (this.workspace.chosen("sheet") ?? undefined) : lesson && emptySheet(lesson);
  });
  readonly reply = computed(() => this.sheet.value && replyTo(this.question.value, this.sheet.value));
  readonly needsName = computed(() => !!this.lesson.value && asksForName(this.lesson.value) && !this.sheet.value?.name);
  readonly isWaiting = computed(() => !!this.sheet.value && isWaiting(this.question.value, this.sheet.value));
  /** Whether the run must stay as it is, since it would give away a marked answer. */
  readonly isSealed = computed(() => this.isWaiting.value && !!this.question.value?.marks);

  readonly setup = computed(() => this.step.value && setupFor(this.step.value, this.sheet.value?.name ?? ""));
  /** Whether the page still shows the run that the step is about. */
  readonly isAsSetUp = computed(() => {
    const [{ chosen }, setup] = [this.workspace, this.setup.value];
    const keys = ["view", "source", "options", "changes", "axes"] as const;
    return !setup || keys.every((key) => same(chosen(key), setup[key]));
  });
  readonly wantsClick = computed(
    () =>
      this.question.value?.kind === "click" &&
      this.isAsSetUp.value &&
      (this.question.value.marks > 0 || !this.reply.value) &&
      !this.needsName.value &&
      !this.sheet.value?.isFinal,
  );

  constructor(readonly workspace: Workspace) {}

  /** None if it is about a file that is not here. */
  atHand(setup?: Setup): Setup | undefined {
    const file = fileOf(setup?.source);
    return file === undefined || this.workspace.files.has(file) ? setup : undefined;
  }

  #show(chosen: NonNullable<Doc["lesson"]>, sheet: Sheet, setup?: Setup): void {
    batch(() => {
      this.workspace.act(goToStep(chosen, sheet, this.atHand(setup)));
      this.workspace.player.stop();
    });
  }

  /** Practice starts afresh, and homework where this browser's last student left it. */
  start(chosen: NonNullable<Doc["lesson"]>): void {
    const lesson = lessonOf(chosen);
    if (!lesson) return;
    const sheet = storedSheets(lesson)[0] ?? emptySheet(lesson);
    this.#show(chosen, sheet, arrival(lesson, chosen.step, sheet));
  }

  /** The next step leaves the page as it is, unless it has a set-up. */
  goTo(step: number, sheet = this.sheet.peek(), jumps = false): void {
    const [chosen, lesson] = [this.workspace.chosen("lesson"), this.lesson.peek()];
    if (!chosen || !sheet || !lesson?.steps[step]) return;
    const stays = !jumps && step === chosen.step + 1 && !lesson.steps[step].setup;
    this.#show({ ...chosen, step }, sheet, stays ? undefined : arrival(lesson, step, sheet));
  }

  /** Takes up this sheet at the step on screen. */
  resume(sheet: Sheet): void {
    this.goTo(this.workspace.chosen("lesson")?.step ?? 0, sheet);
  }

  /** Shows the step as it was set, without the state that a goal was answered with. */
  restore(): void {
    const [chosen, sheet, lesson] = [this.workspace.chosen("lesson"), this.sheet.peek(), this.lesson.peek()];
    if (!chosen || !sheet || !lesson) return;
    const isGoal = this.question.peek()?.kind === "goal";
    this.#show(chosen, sheet, isGoal ? this.setup.peek() : arrival(lesson, chosen.step, sheet));
  }

  /** Opens the marking with more `files`, or closes it. */
  mark(files?: File[]): void {
    this.toMark.value = files;
  }

  /** A name that is `corrected` keeps the answers that do not depend on it. Another has answers of its own. */
  sign(name: string, corrected: boolean): void {
    const [lesson, old] = [this.lesson.peek(), this.sheet.peek()];
    if (!lesson || !old) return;
    const isSeeded = (id: string): boolean =>
      lesson.steps.some(({ question }) => question?.id === id && question.ownSeed);
    const kept = Object.entries(old.answers).filter(([id]) => corrected && !isSeeded(id));
    const known = [old, ...storedSheets(lesson)].find(isNamed(name));
    const formerName = corrected ? (old.formerName ?? old.name) : known?.formerName;
    this.resume({ ...old, name: name.trim(), formerName, answers: { ...known?.answers, ...Object.fromEntries(kept) } });
  }

  /** A practice question then shows what it asked to predict. */
  answer(reply?: Reply): void {
    const [question, sheet, lesson] = [this.question.peek(), this.sheet.peek(), this.lesson.peek()];
    if (!question || !sheet || !lesson || sheet.isFinal) return;
    const reveals = reply && question.waits && !question.marks;
    this.workspace.act(answer(sheet, question.id, reply, reveals ? this.atHand(this.setup.peek()) : undefined));
  }

  /** A lesson that came by a link finds the answers that were given to it here. */
  follow(): () => void {
    return effect(() => {
      const lesson = this.lesson.value;
      if (lesson?.copy) this.given ??= this.#text.value;
      if (!lesson || this.#isOwnSheet.value || lesson.copy === "courseSystem") return;
      untracked(() => {
        const [[sheet], step] = [storedSheets(lesson), this.workspace.chosen("lesson")?.step ?? 0];
        if (sheet) this.workspace.act(adoptSheet(sheet, this.atHand(arrival(lesson, step, sheet))));
      });
    });
  }
}

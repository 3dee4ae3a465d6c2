// Talks to a course system's SCORM 1.2 run-time, if the page was saved for one and runs in one.
import { effect } from "@preact/signals";
import { adoptSheet } from "../../store/actions/course.ts";
import type { Lesson } from "../../store/document.ts";
import { emptySheet, markedSteps } from "../../store/homework.ts";
import type { Sheet } from "../../store/questions.ts";
import { ifAllowed } from "../../store/shelves.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { marksFor, sum, type Verdicts, verdictsOn } from "../homework/marks.ts";
import { resumed, suspended } from "./suspend.ts";

/** Each call answers "true" or "false", except LMSGetValue. */
interface Api {
  LMSInitialize(nothing: ""): string;
  LMSGetValue(name: string): string;
  LMSSetValue(name: string, value: string): string;
  LMSCommit(nothing: ""): string;
  LMSFinish(nothing: ""): string;
}

const SETTLE_MS = 1000;
const LONGEST_RESPONSE = 255;

/** It is in one of the frames around this one, or around the window that opened it. Other sites' frames refuse. */
function apiAround(frame: Window | null): Api | undefined {
  if (!frame) return undefined;
  const own = ifAllowed(() => (frame as Window & { API?: Api }).API);
  return own ?? apiAround(frame.parent !== frame ? frame.parent : frame === top ? frame.opener : null);
}

function timespan(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  return [seconds / 3600, (seconds / 60) % 60, seconds % 60]
    .map((part) => String(Math.floor(part)).padStart(2, "0"))
    .join(":");
}

/** The score is the percentage of the marks that need no lecturer. Texts go as responses, for the lecturer to read. */
function report(api: Api, lesson: Lesson, verdicts: Verdicts): Record<string, string> {
  const steps = markedSteps(lesson);
  const most = sum(steps.map(({ question }) => (question.kind === "text" ? 0 : question.marks)));
  const earned = sum(steps.map((step, index) => marksFor(step, verdicts[index])));
  const first = Number(api.LMSGetValue("cmi.interactions._count")) || 0;
  const interactions = steps.flatMap(({ number, question }, index) => {
    const [at, { given = "", right = false } = {}] = [`cmi.interactions.${first + index}`, verdicts[index]];
    return [
      [`${at}.id`, `step-${number}`],
      [`${at}.type`, "fill-in"],
      [`${at}.student_response`, given.replace(/\s+/g, " ").slice(0, LONGEST_RESPONSE)],
      [`${at}.result`, question.kind === "text" ? "neutral" : right ? "correct" : "wrong"],
    ];
  });
  // A course system need not have interactions, so a refusal of these is no failure.
  for (const [name = "", value = ""] of interactions) api.LMSSetValue(name, value);
  const raw = String(Number(((100 * earned) / most).toFixed(2)));
  return most ? { "cmi.core.score.min": "0", "cmi.core.score.max": "100", "cmi.core.score.raw": raw } : {};
}

export function joinCourseSystem({ act, chosen, engine, store, taking, ui }: Workspace): void {
  const lesson = taking.lesson.peek();
  const api = lesson?.copy === "courseSystem" ? apiAround(window) : undefined;
  if (!lesson || !api) return;
  // After a reload of the frame alone, this is refused and the old session goes on.
  api.LMSInitialize("");
  const send = (values: Record<string, string>): boolean =>
    Object.entries(values).every(([name, value]) => String(api.LMSSetValue(name, value)) === "true") &&
    String(api.LMSCommit("")) === "true";

  const name = api.LMSGetValue("cmi.core.student_name") || api.LMSGetValue("cmi.core.student_id");
  const isFinal = ["completed", "passed", "failed"].includes(api.LMSGetValue("cmi.core.lesson_status"));
  const answers = ifAllowed(() => resumed(api.LMSGetValue("cmi.suspend_data")));
  const inTab = chosen("sheet")?.name === name ? chosen("sheet")?.answers : {};
  const sheet = {
    ...emptySheet(lesson, name),
    answers: { ...answers, ...inTab },
    isFinal: isFinal && markedSteps(lesson).length > 0,
  };
  taking.goTo(Math.min(Number(api.LMSGetValue("cmi.core.lesson_location")) || 0, lesson.steps.length - 1), sheet, true);
  store.reset(store.document.peek());
  if (!answers) ui.warn("The answers that the course system kept cannot be read.");
  if (!isFinal) send({ "cmi.core.lesson_status": "incomplete" });

  const own = (): Sheet | undefined => (taking.lesson.value?.id === lesson.id ? taking.sheet.value : undefined);
  const suspend = (): boolean => {
    const now = own();
    if (!now) return true;
    const [text, leftOut] = suspended(now.answers);
    const titles = lesson.steps
      .filter(({ question }) => leftOut.includes(question?.id ?? ""))
      .map(({ title }) => `“${title}”`);
    if (titles.length)
      ui.warn(
        `The course system has no room to keep your answer to ${titles.join(", ")}. Hand in before you leave, or save your answers there.`,
      );
    const location = String(chosen("lesson")?.step ?? 0);
    return send({ "cmi.suspend_data": text, "cmi.core.lesson_location": location, "cmi.core.exit": "suspend" });
  };
  const unheard = "The course system did not answer. Try again, or save your answers under Hand in.";
  effect(() => {
    [own(), chosen("lesson")];
    const timer = setTimeout(() => suspend() || ui.warn(unheard), SETTLE_MS);
    return () => clearTimeout(timer);
  });
  // Browsers forbid a course system's request while a page is being closed, but not while it is being hidden.
  document.addEventListener("visibilitychange", () => document.hidden && suspend());
  addEventListener("pagehide", () => {
    suspend();
    api.LMSSetValue("cmi.core.session_time", timespan(performance.now()));
    api.LMSFinish("");
  });

  async function handIn(this: void): Promise<void> {
    const now = own();
    if (!now || !api || !lesson) return;
    try {
      const [verdicts = []] = await verdictsOn(engine, lesson, [now]);
      if (!suspend() || !send({ ...report(api, lesson, verdicts), "cmi.core.lesson_status": "completed" }))
        throw new Error(unheard);
      if (!verdicts.length) return ui.inform("The course system knows that you have finished.");
      act(adoptSheet({ ...now, isFinal: true }));
      store.reset(store.document.peek());
    } catch (error) {
      ui.warn((error as Error).message);
    }
  }
  taking.courseSystem.value = { handIn };
}

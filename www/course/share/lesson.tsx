// A lesson's copies: the students', the lecturer's own, and a course system's.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Lesson } from "../../store/document.ts";
import { markedSteps } from "../../store/homework.ts";
import { markdownOf } from "../../store/lesson.ts";
import { inLesson, sourcesInSteps } from "../../store/own-data.ts";
import { useAsync } from "../../ui/async.ts";
import { counted } from "../../wasm.ts";
import { useWorkspace } from "../../workspace/context.ts";
import { useIsChanged } from "../editor/changed.ts";
import { faultsOf } from "../editor/check.ts";
import { Missing } from "../lessons/missing.tsx";
import { scormPackage } from "../scorm/package.ts";
import type { Parcel } from "./parcel.ts";
import { Links, SaveFile } from "./ways.tsx";

function withKeys({ state, extras, title }: Parcel, lesson: Lesson): Parcel {
  return {
    title,
    state: { ...state, lesson: { markdown: markdownOf(lesson), step: 0 } },
    extras: { ...extras, keys: true },
  };
}

function Files({ parcel, lesson }: { parcel: Parcel; lesson: Lesson }): JSX.Element {
  const marked = markedSteps(lesson);
  const [isHomework, own] = [marked.length > 0, withKeys(parcel, lesson)];
  return (
    <>
      <p>
        “{lesson.title}” has {counted(lesson.steps.length, "step")}, and opens at the first.
        {isHomework && ` The students' file and link hold no key to its ${counted(marked.length, "marked question")}.`}
      </p>
      <SaveFile parcel={parcel} label="Save lesson" />
      {isHomework && !lesson.copy && (
        <SaveFile parcel={own} label="Save your own copy" ending="-with-keys.html">
          It has the keys, so keep it to yourself. Drop the students' answers on it, and it marks them.
        </SaveFile>
      )}
      {!lesson.copy && (
        <SaveFile
          parcel={withKeys(parcel, { ...lesson, copy: "courseSystem" })}
          label="Save for a course system"
          ending="-scorm.zip"
          wrap={(page) => [scormPackage(lesson.id, lesson.title, page), "application/zip"]}
        >
          A SCORM 1.2 package, which reports completion{isHomework ? " and a score." : "."}
          {isHomework &&
            " That score is made in the student's browser, from keys inside the package, so a student who looks can find them or forge it."}
          {marked.some(({ question }) => question.kind === "text") && " Texts are not in the score."}
        </SaveFile>
      )}
    </>
  );
}

/** Offers nothing that would lose a step, or hold a question that cannot be judged. */
export function LessonWays({ parcel, lesson }: { parcel: Parcel; lesson: Lesson }): JSX.Element | null {
  const { engine, files, savedData } = useWorkspace();
  const [[found, setFound], isChanged] = [useState(0), useIsChanged()];
  const lacking = sourcesInSteps(parcel.state).find((source) => "file" in source && !files.has(source.file));
  const { value: faults = [], stale } = useAsync(
    () => (lacking ? undefined : faultsOf(engine, lesson)),
    [lesson, found],
  );
  if (lacking) return <Missing source={lacking} onFound={() => setFound(found + 1)} />;
  if (stale) return <p class="quiet">Trying the questions…</p>;
  const isLockedOut = parcel.state.parts.method && lesson.steps.some(({ question }) => question?.kind === "goal");
  const all = [
    ...faults,
    ...(isLockedOut ? ["A question asks for a state to reach, so Method must be shown and unlocked."] : []),
  ];
  if (all.length) {
    return (
      <div class="trouble" role="alert">
        {all.map((fault) => (
          <p key={fault}>{fault}</p>
        ))}
      </div>
    );
  }
  const isWithin = (ids: string[]): boolean => inLesson(lesson).every(({ id, file }) => !file || ids.includes(id));
  return (
    <>
      {isChanged && (
        <p class="changed">
          The page is not as the step that you are editing has it. The lesson holds the step as it was last kept.
        </p>
      )}
      {isWithin(parcel.extras.own) && <Files parcel={parcel} lesson={lesson} />}
      {isWithin([...parcel.extras.own, ...savedData]) && <Links parcel={parcel} />}
    </>
  );
}

// The lecturer's view of what a class has handed in.
import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { keyOf, type Lesson } from "../../store/document.ts";
import { isSameStudent, type Paper, type SetAside, sorted } from "../../store/hand-in.ts";
import { markedSteps } from "../../store/homework.ts";
import type { Question } from "../../store/questions.ts";
import { ifAllowed, isAllowed, shelves } from "../../store/shelves.ts";
import { useAsync } from "../../ui/async.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { download, localDialect } from "../../ui/download.tsx";
import { FileButton } from "../../ui/fields.tsx";
import { fileName } from "../../ui/format.ts";
import { ProgressBar } from "../../ui/progress.tsx";
import { counted, csvOfCells } from "../../wasm.ts";
import { useWorkspace } from "../../workspace/context.ts";
import { Missing } from "../lessons/missing.tsx";
import { type Marked, marksFor, marksTable, sum, verdictsOn } from "./marks.ts";
import { papersIn } from "./papers.ts";
import { QuestionResult, Students } from "./results.tsx";

type Revise = (revise: (papers: Paper[]) => Paper[]) => void;

function identity({ file, handIn, fault }: Paper): string {
  return keyOf([file, handIn, fault]);
}

/** The papers, which are stored as they change. Each change starts from what is stored, since another tab may mark too. */
function usePapers(lesson: Lesson): [papers: Paper[], revise: Revise, isKept: boolean] {
  const stored = (): Paper[] | undefined => ifAllowed(() => shelves.papers.get(lesson) ?? []);
  const [state, setState] = useState(() => ({ papers: stored() ?? [], isKept: true }));
  const latest = useRef(state);
  const revise: Revise = (change) => {
    const papers = change((latest.current.isKept && stored()) || latest.current.papers);
    latest.current = { papers, isKept: isAllowed(() => shelves.papers.set(papers.length ? papers : null, lesson)) };
    setState(latest.current);
  };
  return [state.papers, revise, state.isKept];
}

function NotCounted({ setAside, onPick }: { setAside: SetAside[]; onPick: (paper: Paper) => void }): JSX.Element {
  return (
    <section class="trouble" aria-label="Not counted">
      <h3>Not counted: {counted(setAside.length, "file")}</h3>
      <ul>
        {setAside.map(({ paper, why, canCount }) => (
          <li key={identity(paper)}>
            <b>{paper.file}</b>
            {paper.handIn && ` (${paper.handIn.name})`}: {why}{" "}
            {canCount && (
              <button type="button" class="remedy" onClick={() => onPick(paper)}>
                Count this one
              </button>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}

function Marking({ lesson, files }: { lesson: Lesson; files: File[] }): JSX.Element {
  const { engine, files: opened, taking, ui } = useWorkspace();
  const [[papers, revise, isKept], steps] = [usePapers(lesson), markedSteps(lesson)];
  useEffect(() => {
    void Promise.all(files.map(papersIn)).then((read) =>
      revise((known) => {
        const had = new Set(known.map(identity));
        const fresh = read.flat().filter((paper) => !had.has(identity(paper)));
        const again = read.flat().length - fresh.length;
        if (again) ui.inform(`Already here, and kept with their marks: ${counted(again, "file")}.`);
        return [...known, ...fresh];
      }),
    );
  }, [files]);

  const { counted: counting, setAside } = useMemo(() => sorted(papers, lesson), [papers, lesson]);
  const sheets = counting.flatMap(({ handIn }) => handIn ?? []);
  const asked = useAsync((control) => verdictsOn(engine, lesson, sheets, control), [keyOf(sheets), lesson]);
  const all = (!asked.stale && asked.value) || [];
  const marked = all.map((verdicts, student): Marked => {
    const paper = counting[student] as Paper;
    return { paper, verdicts, marks: steps.map((step, index) => marksFor(step, verdicts[index], paper)) };
  });

  const change = (paper: Paper, own: (old: Paper) => Paper, others = (old: Paper): Paper => old): void =>
    revise((known) => known.map((old) => (identity(old) === identity(paper) ? own(old) : others(old))));
  const pick = (paper: Paper): void =>
    change(
      paper,
      (old) => ({ ...old, isPicked: true }),
      (old) => (old.isPicked && isSameStudent(old, paper) ? { ...old, isPicked: undefined } : old),
    );
  const mark = ({ id, marks: most }: Question, paper: Paper, given?: number): void => {
    const isValid = given !== undefined && given >= 0 && given <= most;
    if (given !== undefined && !isValid)
      ui.warn(`Marks for this question are from 0 to ${most}, so ${given} is not kept.`);
    change(paper, ({ marks: { [id]: _, ...others }, ...old }) => ({
      ...old,
      marks: isValid ? { ...others, [id]: given } : others,
    }));
  };
  const forget = (): void => {
    revise(() => []);
    ui.inform("The files and their marks are forgotten.", {
      label: "Bring them back",
      apply: () => revise(() => papers),
    });
  };
  const save = (): void => {
    const csv = csvOfCells(marksTable(steps, marked, setAside), localDialect());
    void download(ui, `${fileName(lesson.title)}-marks.csv`, csv, "text/csv");
  };
  const [mean, most] = [
    sum(marked.flatMap(({ marks }) => marks)) / marked.length,
    sum(steps.map(({ question }) => question.marks)),
  ];
  const lacking = steps
    .map(({ setup }) => setup?.source)
    .find((source) => source && "file" in source && !opened.has(source.file));
  return (
    <Dialog wide title={`Marking “${lesson.title}”`} onClose={() => taking.mark(undefined)}>
      <div class="row">
        <FileButton multiple label="Open answers" onFiles={(picked) => taking.mark(picked)} />
        <button type="button" class="primary" disabled={!papers.length || asked.stale || !!asked.error} onClick={save}>
          Save marks as CSV
        </button>
        {papers.length > 0 && (
          <button type="button" onClick={forget}>
            Forget these files
          </button>
        )}
      </div>
      <p role="status">
        {!papers.length &&
          "Drop the students' files here, or a zip of them. Each is marked afresh against this copy's keys."}
        {papers.length > 0 && `${counted(papers.length, "file")}, of ${counted(counting.length, "student")}. `}
        {marked.length > 0 && `The mean is ${mean.toFixed(1)} of ${most}`}
        {marked.length > 0 &&
          (marked.some(({ marks }) => marks.includes(undefined)) ? ", with texts still to mark." : ".")}
      </p>
      {papers.length > 0 && (
        <small>
          {isKept
            ? "They stay in this browser, with your marks, until you forget them."
            : "This browser does not keep them. Save the marks before you close this."}
        </small>
      )}
      <Missing source={lacking} onFound={asked.retry} />
      {asked.stale && papers.length > 0 && (
        <ProgressBar progress={asked.progress ?? { doing: "Marking" }} onCancel={asked.cancel} />
      )}
      {asked.error && !lacking && <p role="alert">{asked.error.message}</p>}
      {setAside.length > 0 && <NotCounted setAside={setAside} onPick={pick} />}
      {marked.length > 0 && (
        <div class="marking">
          <div class="stack">
            {steps.map((step, index) => (
              <QuestionResult
                key={step.question.id}
                {...{ step, index, marked }}
                onMark={(...given) => mark(step.question, ...given)}
              />
            ))}
          </div>
          <Students
            steps={steps}
            marked={marked}
            onLeaveOut={(paper) => change(paper, (old) => ({ ...old, isPicked: false }))}
          />
        </div>
      )}
    </Dialog>
  );
}

export function MarkingDialog(): JSX.Element | null {
  const { taking } = useWorkspace();
  const files = taking.toMark.value;
  const lesson = files && taking.markable.value;
  return files && lesson ? <Marking key={shelves.papers.key(lesson)} lesson={lesson} files={files} /> : null;
}

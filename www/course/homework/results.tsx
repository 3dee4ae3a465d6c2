// How each question, and each student, went.
import type { JSX } from "preact";
import type { Paper } from "../../store/hand-in.ts";
import type { MarkedStep } from "../../store/homework.ts";
import { NumberField } from "../../ui/fields.tsx";
import { IconButton } from "../../ui/icon.tsx";
import { Folder } from "../../ui/panel.tsx";
import { counted } from "../../wasm.ts";
import { marksInWords } from "../lessons/lesson-bar.tsx";
import { Markdown } from "../lessons/markdown.tsx";
import { type Marked, statusOf, sum } from "./marks.ts";

const MOST_WRONG_ANSWERS = 4;

interface Props {
  step: MarkedStep;
  /** Among the marked questions. */
  index: number;
  marked: Marked[];
  onMark: (paper: Paper, marks?: number) => void;
}

function Answers({ step, index, marked, onMark }: Props): JSX.Element {
  const written = marked.filter(({ verdicts }) => verdicts[index]?.given.trim());
  const left = written.filter(({ marks }) => marks[index] === undefined).length;
  return (
    <Folder title={counted(written.length, "answer") + (left ? `, ${left} still to mark` : "")} startOpen={left > 0}>
      <Markdown text={step.text} />
      {step.after && <Markdown text={step.after} />}
      <ul class="answers-to-mark">
        {written.map(({ paper, verdicts, marks }) => (
          <li key={paper.handIn?.name}>
            <b>{paper.handIn?.name}</b>
            <p>
              {verdicts[index]?.given} <small>{verdicts[index]?.remark}</small>
            </p>
            <NumberField
              hideLabel
              label={`Marks for ${paper.handIn?.name}, ${step.title}`}
              placeholder={`of ${step.question.marks}`}
              min={0}
              max={step.question.marks}
              value={marks[index]}
              onChange={(given) => onMark(paper, given)}
            />
          </li>
        ))}
      </ul>
    </Folder>
  );
}

function Tally({ step: { question }, index, marked }: Props): JSX.Element {
  const verdicts = marked.flatMap((own) => own.verdicts[index] ?? []);
  const wrong = verdicts.filter(({ right }) => !right).map(({ given }) => given);
  // Clicks and settings seldom recur, and with own seeds neither do numbers.
  const recur = question.kind === "choice" || (question.kind === "number" && !question.ownSeed);
  const key = recur && verdicts.find(({ remark }) => remark)?.remark;
  const commonest = [...new Set(recur ? wrong : [])]
    .map((given) => [given, wrong.filter((other) => other === given).length] as const)
    .sort((a, b) => b[1] - a[1])
    .slice(0, MOST_WRONG_ANSWERS);
  return (
    <p class="quiet">
      {verdicts.length - wrong.length} right, {wrong.length} wrong, {marked.length - verdicts.length} not answered.{" "}
      {key}
      {commonest.length > 0 && ` Commonest mistakes: ${commonest.map(([given, n]) => `“${given}” (${n})`).join(", ")}.`}
    </p>
  );
}

export function QuestionResult(props: Props): JSX.Element {
  const { step, index, marked } = props;
  const known = marked.flatMap(({ marks }) => marks[index] ?? []);
  const mean = sum(known) / Math.max(1, known.length);
  return (
    <section class="question-result" aria-label={step.title}>
      <h3>
        {step.number}. {step.title}
      </h3>
      <meter aria-label={`Mean of ${step.title}`} max={step.question.marks} value={mean} />
      <span>
        {known.length ? mean.toFixed(1) : "–"} of {marksInWords(step.question.marks)}
      </span>
      {step.question.kind !== "text" && <Tally {...props} />}
      <Answers {...props} />
    </section>
  );
}

export function Students({
  steps,
  marked,
  onLeaveOut,
}: {
  steps: MarkedStep[];
  marked: Marked[];
  onLeaveOut: (paper: Paper) => void;
}): JSX.Element {
  return (
    <table class="students" aria-label="Marks">
      <thead>
        <tr>
          <th>Name</th>
          {steps.map(({ number, title }) => (
            <th key={number} title={title}>
              {number}
            </th>
          ))}
          <th>Total</th>
          <th>
            <span class="unseen">Leave out</span>
          </th>
        </tr>
      </thead>
      <tbody>
        {marked.map((own) => (
          <tr key={own.paper.handIn?.name}>
            <th title={own.paper.file}>{own.paper.handIn?.name}</th>
            {own.verdicts.map((verdict, index) => (
              <td key={index} title={verdict ? `${verdict.given}\n${verdict.remark}` : "Not answered"}>
                {verdict ? (own.marks[index] ?? "?") : "–"}
              </td>
            ))}
            <td title={statusOf(own)}>
              <b>{sum(own.marks)}</b>
              {own.marks.includes(undefined) && " + ?"}
            </td>
            <td>
              <IconButton icon="close" label={`Leave out ${own.paper.file}`} onClick={() => onLeaveOut(own.paper)} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

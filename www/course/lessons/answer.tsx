// Answering one question.
import type { JSX } from "preact";
import { keyOf } from "../../store/document.ts";
import { type Asking, objection } from "../../store/homework.ts";
import { LONGEST_TEXT, type Question, type Reply } from "../../store/questions.ts";
import { useAsync } from "../../ui/async.ts";
import { NumberField } from "../../ui/fields.tsx";
import { useWorkspace } from "../../workspace/context.ts";
import { inWords, judge } from "../../workspace/judge.ts";
import { Inline, Markdown } from "./markdown.tsx";

function Choices({ question }: { question: Question & { kind: "choice" } }): JSX.Element {
  const { taking } = useWorkspace();
  const reply = taking.reply.value;
  return (
    <>
      {question.choices.map(({ text }) => (
        <button
          key={text}
          type="button"
          aria-pressed={reply?.kind === "choice" && reply.text === text}
          onClick={() => taking.answer({ kind: "choice", text })}
        >
          <Inline text={text} />
        </button>
      ))}
    </>
  );
}

/** A marked answer is kept as it is typed, and a practice one is judged only when it is whole. */
function Typed({ question: { kind, marks } }: { question: Question }): JSX.Element {
  const { taking } = useWorkspace();
  const reply = taking.reply.value;
  const setNumber = (value?: number): void => taking.answer(value === undefined ? value : { kind: "number", value });
  const setText = ({ currentTarget: { value: text } }: { currentTarget: HTMLTextAreaElement }): void =>
    taking.answer(text ? { kind: "text", text } : undefined);
  return (
    <>
      {kind === "number" ? (
        <NumberField
          label="Your answer"
          placeholder=""
          value={reply?.kind === "number" ? reply.value : undefined}
          onChange={setNumber}
          onType={marks ? setNumber : undefined}
        />
      ) : (
        <textarea
          aria-label="Your answer"
          placeholder={`Your answer, in at most ${LONGEST_TEXT} characters`}
          maxLength={LONGEST_TEXT}
          rows={2}
          {...{ [marks ? "value" : "defaultValue"]: reply?.kind === "text" ? reply.text : "" }}
          onInput={marks ? setText : undefined}
          onChange={setText}
        />
      )}
      {/* Pressing it leaves the field, which gives the answer. */}
      {!marks && <button type="button">Check</button>}
    </>
  );
}

function BackToSetup(): JSX.Element {
  const { taking } = useWorkspace();
  return (
    <button type="button" onClick={() => taking.restore()}>
      Back to this step's set-up
    </button>
  );
}

function Click(): JSX.Element | null {
  const { taking } = useWorkspace();
  if (!taking.isAsSetUp.value) return <BackToSetup />;
  if (!taking.wantsClick.value) return null;
  return <b>{taking.reply.value ? "Click again to change your answer." : "Click where the ringed centre goes."}</b>;
}

function Goal({ question }: { question: Question }): JSX.Element {
  const { chosen, taking } = useWorkspace();
  const now: Reply = { kind: "goal", options: chosen("options"), changes: chosen("changes") };
  const setup = taking.setup.value;
  const isOnOtherData = keyOf(chosen("source")) !== keyOf(setup?.source);
  const wrong = isOnOtherData ? "The data must stay as they are." : setup && objection(question, setup, now);
  const isGiven = keyOf(now) === keyOf(taking.reply.value);
  return (
    <>
      <button type="button" class={isGiven ? "" : "primary"} disabled={!!wrong} onClick={() => taking.answer(now)}>
        {question.marks ? "Answer with these settings" : "Check these settings"}
      </button>
      {wrong && <span>{wrong}</span>}
      {wrong && <BackToSetup />}
      {!wrong && !isGiven && question.marks > 0 && taking.reply.value && (
        <span>The settings have changed since you answered.</span>
      )}
    </>
  );
}

export function AnswerFields({ question }: { question: Question }): JSX.Element {
  const { taking } = useWorkspace();
  const reply = taking.reply.value;
  return (
    <fieldset class="row plain answer" disabled={taking.sheet.value?.isFinal}>
      <legend class="unseen">{question.waits ? "Your prediction" : "Answer"}</legend>
      {question.kind === "choice" && <Choices question={question} />}
      {(question.kind === "number" || question.kind === "text") && <Typed question={question} />}
      {question.kind === "click" && <Click />}
      {question.kind === "goal" && <Goal question={question} />}
      <small role="status">
        {question.marks > 0 && reply && `Your answer is noted${reply.kind === "goal" ? `: ${inWords(reply)}` : ""}.`}
      </small>
    </fieldset>
  );
}

/** A practice question is judged at once. */
export function Feedback({ step, reply }: { step: Asking; reply: Reply }): JSX.Element {
  const { engine, taking } = useWorkspace();
  const [{ kind }, name] = [step.question, taking.sheet.value?.name ?? ""];
  const { value, error, stale } = useAsync(() => judge(engine, step, reply, name), [step.question, reply, name]);
  if (stale) return <p class="quiet">Checking…</p>;
  if (!value) return <p>This question cannot be judged. {error?.message}</p>;
  const isShown = reply.kind === "shown";
  const sign = value.right ? "✓ Right. " : value.right === false && !isShown ? "✗ " : "";
  return (
    <>
      <b>
        {sign}
        <Inline text={value.remark} />
      </b>
      {(kind !== "goal" || value.right || isShown) && <Markdown text={step.after} />}
    </>
  );
}

// The fields of one question.
import type { JSX } from "preact";
import * as v from "valibot";
import { MEASURES, Question } from "../../store/questions.ts";
import { randomId } from "../../store/vault.ts";
import { NumberField, Select, Tick } from "../../ui/fields.tsx";
import { IconButton } from "../../ui/icon.tsx";
import type { Measure } from "../../wasm.ts";

const KINDS = [
  ["", "None"],
  ["choice", "A choice"],
  ["number", "A number"],
  ["text", "A short text"],
  ["click", "A click: where does a centre go?"],
  ["goal", "A state to reach"],
] as const;
const RELATIONS = [
  ["above", "above"],
  ["below", "below"],
  ["exactly", "equal to"],
] as const;
const MEASURED = Object.entries(MEASURES).map(([name, { label }]) => [name as Measure, label] as const);
const STARTS: Partial<Record<Question["kind"], object>> = {
  choice: { choices: [{ text: "" }, { text: "" }] },
  goal: { measure: "ari", value: 0.9 },
};

interface Props<Kind = Question["kind"]> {
  question: Question & { kind: Kind };
  /** Typing on in one `field` is one step to undo. */
  set: (change: Partial<Question & { kind: Kind }>, field?: string) => void;
}

function amount(value = 0): number {
  return Math.max(0, value);
}

function Choices({ question: { choices }, set }: Props<"choice">): JSX.Element {
  return (
    <div class="choices-to-edit">
      {choices.map((choice, index) => (
        <div key={index}>
          <input
            type="checkbox"
            title="This answer is right"
            aria-label={`Answer ${index + 1} is right`}
            checked={choice.right}
            onChange={({ currentTarget }) =>
              set({ choices: choices.with(index, { ...choice, right: currentTarget.checked }) })
            }
          />
          <input
            type="text"
            aria-label={`Answer ${index + 1}`}
            placeholder={`Answer ${index + 1}`}
            value={choice.text}
            onInput={({ currentTarget }) =>
              set({ choices: choices.with(index, { ...choice, text: currentTarget.value }) }, `choice ${index}`)
            }
          />
          <IconButton
            icon="close"
            label={`Remove answer ${index + 1}`}
            onClick={() => set({ choices: choices.toSpliced(index, 1) })}
          />
        </div>
      ))}
      <button type="button" onClick={() => set({ choices: [...choices, { text: "", right: false }] })}>
        Add an answer
      </button>
    </div>
  );
}

function NumberKey({ question: { measure, value, tolerance, percent }, set }: Props<"number">): JSX.Element {
  const choose = (name: Measure | ""): void =>
    set(
      name
        ? { measure: name, tolerance: MEASURES[name].tolerance, percent: !!MEASURES[name].percent }
        : { measure: undefined },
    );
  return (
    <div class="row">
      <Select<Measure | "">
        label="The answer is"
        value={measure ?? ""}
        choices={[["", "this number:"], ...MEASURED]}
        onChange={choose}
      />
      {!measure && (
        <NumberField
          hideLabel
          label="The right number"
          placeholder=""
          value={value}
          onChange={(value) => set({ value })}
        />
      )}
      <NumberField
        label="Give or take"
        min={0}
        value={tolerance}
        onChange={(room) => set({ tolerance: amount(room) })}
      />
      <Tick label="%" about="of the answer" checked={percent} onChange={(percent) => set({ percent })} />
    </div>
  );
}

function ClickKey({ question: { centre, tolerance }, set }: Props<"click">): JSX.Element {
  return (
    <div class="row">
      <NumberField
        whole
        label="Centre"
        min={1}
        value={centre}
        onChange={(own = 1) => set({ centre: Math.min(1e6, Math.max(1, Math.round(own))) })}
      />
      <NumberField
        label="Within, in % of the map"
        min={0}
        value={tolerance}
        onChange={(room) => set({ tolerance: amount(room) })}
      />
    </div>
  );
}

function GoalKey({ question: { measure = "ari", relation, value, anyMethod }, set }: Props<"goal">): JSX.Element {
  return (
    <div class="row">
      <Select label="Reach" value={measure} choices={MEASURED} onChange={(measure) => set({ measure })} />
      <Select
        hideLabel
        label="Relation"
        value={relation}
        choices={RELATIONS}
        onChange={(relation) => set({ relation })}
      />
      <NumberField
        hideLabel
        label="The value to reach"
        placeholder=""
        value={value}
        onChange={(value) => set({ value, measure })}
      />
      <Tick label="By any method" checked={anyMethod} onChange={(anyMethod) => set({ anyMethod })} />
    </div>
  );
}

export function QuestionFields({
  question,
  onChange,
}: {
  question?: Question;
  onChange: (question?: Question, field?: string) => void;
}): JSX.Element {
  const set = (change: object, field?: string): void => onChange(v.parse(Question, { ...question, ...change }), field);
  const choose = (kind: Question["kind"] | ""): void =>
    onChange(
      kind
        ? v.parse(Question, { kind, id: question?.id ?? randomId(), marks: question?.marks, ...STARTS[kind] })
        : undefined,
    );
  return (
    <>
      <div class="row">
        <Select label="Question" value={question?.kind ?? ""} choices={KINDS} onChange={choose} />
        {question && (
          <>
            <NumberField
              label="Marks"
              help="Without marks it is for practice, and is judged at once."
              placeholder="practice"
              min={0}
              value={question.marks || undefined}
              onChange={(marks) => set({ marks: amount(marks) })}
            />
            {question.kind !== "click" && question.kind !== "goal" && (
              <Tick label="Hold the result back" checked={question.waits} onChange={(waits) => set({ waits })} />
            )}
            {question.waits && (
              <NumberField
                whole
                label="Wait at step"
                help="By default, the step before the set-up's, or the start if that is the run's end."
                min={0}
                value={question.from}
                onChange={(from) => set({ from: from && Math.min(1e9, Math.round(amount(from))) })}
              />
            )}
            <Tick
              label="Own seed for each student"
              checked={question.ownSeed}
              onChange={(ownSeed) => set({ ownSeed })}
            />
          </>
        )}
      </div>
      {question?.kind === "choice" && <Choices question={question} set={set} />}
      {question?.kind === "number" && <NumberKey question={question} set={set} />}
      {question?.kind === "click" && <ClickKey question={question} set={set} />}
      {question?.kind === "goal" && <GoalKey question={question} set={set} />}
    </>
  );
}

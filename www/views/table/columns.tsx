// The Columns tab: what each column is used for, and what the clusters are like in it.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { setOptions } from "../../store/actions/run.ts";
import { transformed, withRole } from "../../store/actions/table.ts";
import { Asking } from "../../ui/asking.tsx";
import { NumberField, Tick } from "../../ui/fields.tsx";
import { Stale } from "../../ui/stale.tsx";
import type { ColumnPreview, Role, Transform } from "../../wasm.ts";
import { useAnswer, useFrameAnswer } from "../../workspace/answer.ts";
import { useWorkspace } from "../../workspace/context.ts";
import { ColumnList, RolesHelp } from "../data/column-list.tsx";
import { ProfileTable } from "./profile.tsx";

function List(): JSX.Element | null {
  const { act, chosen, isFree, opening, run, ui } = useWorkspace();
  const [source, options, features] = [chosen("source"), run.options.value, run.info.value?.columns ?? []];
  const { value } = useAnswer(source, { kind: "columns" });
  // A field whose number was refused gets its own back.
  const [, redraw] = useState({});
  if (!value) return null;
  const without = options.without ?? [];
  const used = new Set(features.filter((_, feature) => !without.includes(feature)));
  const transformOf = ({ name }: ColumnPreview): Transform | undefined =>
    source.transforms?.find((own) => own.name === name);
  const shown = (column: ColumnPreview): ColumnPreview => {
    const isOff = column.role === "feature" && features.includes(column.name) && !used.has(column.name);
    if (isOff) return { ...column, role: "ignored", reason: "switched off" };
    const isLogarithm = column.role === "feature" && transformOf(column)?.logarithm;
    return isLogarithm && column.logarithms ? { ...column, histogram: column.logarithms } : column;
  };
  // A sample's features, and those that are switched off under Method, are a setting of the run.
  const setRole = (indices: number[], role: Role): void => {
    const names = indices.map((index) => value[index]?.name);
    const own = [...features.keys()].filter((feature) => names.includes(features[feature]));
    const off =
      source.kind !== "table" && role === "ignored"
        ? [...new Set([...without, ...own])]
        : without.filter((feature) => !own.includes(feature));
    if (off.length !== without.length) act(setOptions({ ...options, without: off }));
    if (source.kind === "table") void opening.revise(withRole(source, indices, role));
  };
  const transform = (columns: ColumnPreview[], change: Partial<Transform>): void =>
    void opening.revise(
      transformed(
        source,
        columns.map(({ name }) => name),
        change,
      ),
    );
  const weigh = (column: ColumnPreview, weight: number): void => {
    if (weight >= 0.01 && weight <= 100) transform([column], { weight });
    else ui.warn(`A weight must be from 0.01 to 100. For none, make “${column.name}” ignored.`);
    redraw({});
  };
  const mayBeLogarithm = ({ role, logarithms }: ColumnPreview): boolean => role === "feature" && !!logarithms;
  const controls = (column: ColumnPreview): JSX.Element | false =>
    column.role === "feature" && (
      <>
        {mayBeLogarithm(column) && (
          <Tick
            label="Log"
            about={`of ${column.name}`}
            checked={transformOf(column)?.logarithm ?? false}
            onChange={(logarithm) => transform([column], { logarithm })}
          />
        )}
        <span aria-hidden="true" class="quiet weight">
          Weight
        </span>
        <NumberField
          hideLabel
          label={`Weight of ${column.name}`}
          help="The scaled column is multiplied by this."
          min={0.01}
          max={100}
          value={transformOf(column)?.weight ?? 1}
          onChange={(weight = 1) => weigh(column, weight)}
        />
      </>
    );
  const actions = (ticked: ColumnPreview[]): JSX.Element | false =>
    ticked.filter(mayBeLogarithm).length > 1 && (
      <button type="button" class="small" onClick={() => transform(ticked.filter(mayBeLogarithm), { logarithm: true })}>
        Logarithms
      </button>
    );
  const roles: Role[] = source.kind === "table" ? ["feature", "class", "name", "ignored"] : ["feature", "ignored"];
  return (
    <fieldset class="plain" disabled={!isFree("data") || !isFree("method")}>
      <ColumnList columns={value.map(shown)} roles={roles} onRole={setRole} controls={controls} actions={actions} />
    </fieldset>
  );
}

export function Columns(): JSX.Element {
  const asked = useFrameAnswer(useWorkspace().run.shown.value?.report.count ? { kind: "profile" } : undefined);
  return (
    <div class="stage flowing">
      <section class="scrolled stack" tabIndex={0} aria-label="The columns">
        <List />
        <RolesHelp />
        <Asking asked={asked} />
        {asked.value && (
          <Stale when={asked.stale}>
            <h2>What the clusters are like</h2>
            <ProfileTable profile={asked.value} />
            <p class="quiet">{asked.value.caption}</p>
          </Stale>
        )}
      </section>
    </div>
  );
}

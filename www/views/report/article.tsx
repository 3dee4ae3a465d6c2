// The report itself. What has the class "editing" is left out of paper and of the saved file.
import type { ComponentChildren, JSX } from "preact";
import { catalogue } from "../../catalogue.ts";
import { writeReport } from "../../store/actions/run.ts";
import { type Doc, type ReportText, reportOn } from "../../store/document.ts";
import { clusterName } from "../../ui/format.ts";
import { Swatch } from "../../ui/glyph.tsx";
import { Svg } from "../../ui/svg.tsx";
import {
  type Account,
  type Chart,
  chartSvg,
  colourOf,
  counted,
  type Diagnosis,
  type Profile,
  type TreeView,
} from "../../wasm.ts";
import { useWorkspace } from "../../workspace/context.ts";
import type { Shown } from "../../workspace/run.ts";
import type { Sweep } from "../how-many/sweep.ts";
import { ProfileTable } from "../table/profile.tsx";

export interface Contents {
  frame: Shown;
  account: Account;
  sweep: Sweep;
  map?: string;
  tree?: TreeView;
  profile?: Profile;
  diagnosis?: Diagnosis;
}

function nameOf({ kind, name }: Doc["source"]): string {
  return catalogue.samples.find((sample) => kind === "sample" && sample.name === name)?.label ?? name;
}

export function titleOf({ source }: Shown, reports: Doc["reports"]): string {
  const { title } = reportOn(source, reports);
  return title || `Clusters in ${nameOf(source).replace(/\.\w{2,4}$/, "")}`;
}

function Field({
  field,
  label,
  placeholder,
}: {
  field: keyof ReportText;
  label: string;
  placeholder: string;
}): JSX.Element {
  const { act, chosen } = useWorkspace();
  const common = {
    class: `editing ${field}`,
    "aria-label": label,
    placeholder,
    value: reportOn(chosen("source"), chosen("reports"))[field],
  };
  const onInput = ({ currentTarget }: { currentTarget: { value: string } }): void =>
    act(writeReport(field, currentTarget.value));
  return field === "title" || field === "author" ? (
    <input type="text" {...common} onInput={onInput} />
  ) : (
    <textarea rows={4} {...common} onInput={onInput} />
  );
}

function Figure({
  svg,
  label,
  children,
}: {
  svg?: string;
  label: string;
  children?: ComponentChildren;
}): JSX.Element | null {
  return svg ? (
    <figure>
      <Svg svg={svg} label={label} />
      <figcaption class="numbered">
        {label}. {children}
      </figcaption>
    </figure>
  ) : null;
}

function Why({ frame: { report }, sweep: { findings, caption }, diagnosis }: Contents): JSX.Element {
  const k = report.count;
  const valueAt = ({ series }: Chart, at?: number): string => {
    const value = series[0]?.points.find(([own]) => own === at)?.[1];
    return value === undefined
      ? "–"
      : value.toLocaleString("en", {
          maximumSignificantDigits: 3,
          maximumFractionDigits: 0,
          roundingPriority: "morePrecision",
        } as Intl.NumberFormatOptions);
  };
  const charts = [
    diagnosis?.kDistances,
    ...findings.map(({ chart }) => ({ ...chart, marker: k })),
    diagnosis?.silhouettes,
  ];
  return (
    <>
      {findings.length > 0 && <p>{caption}</p>}
      {findings.length > 0 && (
        <table class="verdicts">
          <thead>
            <tr>
              {["Measure", "Points to", "Value there", `At k = ${k}`, "Rule"].map((heading) => (
                <th key={heading} scope="col">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {findings.map(({ name, best, rule, chart }) => (
              <tr key={name}>
                <th scope="row">{name}</th>
                <td>{best === undefined ? "none" : `k = ${best}`}</td>
                <td>{valueAt(chart, best)}</td>
                <td>{valueAt(chart, k)}</td>
                <td>{rule}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <div class="charts">
        {charts.map((chart) => chart && <Figure key={chart.title} svg={chartSvg(chart)} label={chart.title} />)}
      </div>
    </>
  );
}

export function Article(contents: Contents): JSX.Element {
  const { frame, account, map, tree, profile } = contents;
  const [{ report, source }, reports] = [frame, useWorkspace().chosen("reports")];
  const own = reportOn(source, reports);
  const infoOf = (label: number) => report.clusters.find((cluster) => cluster.label === label);
  const inForce = report.inForce.filter(({ ending }) => !["distance", "space", "without"].includes(ending));
  return (
    <article class="report">
      <Field field="title" label="Title" placeholder={titleOf(frame, reports)} />
      <Field field="author" label="Author" placeholder="Your name" />
      <h2 class="editing unseen">Report</h2>
      <h2 class="printed">{titleOf(frame, reports)}</h2>
      <p class="printed">{own.author}</p>

      <h3>Data</h3>
      <p>
        The {source.kind === "table" ? "table" : "sample"} is “{nameOf(source)}”.{" "}
        {[...account.data, ...inForce.map(({ sentence }) => sentence)].join(" ")}
      </p>

      <h3>Method</h3>
      <p>{account.method.join(" ")}</p>
      <ol>
        {report.pseudocode.lines.map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ol>

      <h3>Why {counted(report.count, "cluster")}</h3>
      <Why {...contents} />
      <Field field="why" label="Why this number" placeholder="Why did you choose this number?" />
      <p class="printed">
        {own.why && <b>The author's reasoning. </b>}
        {own.why}
      </p>

      <h3>The clusters</h3>
      <p>{account.result.join(" ")}</p>
      <dl class="members">
        {account.members.map(([label, members]) => {
          const { name, size, description } = infoOf(label) ?? {};
          return (
            <div key={label}>
              <dt>
                <Swatch label={label} colour={colourOf(label, false)} /> <b>{clusterName(label, name)}</b>
                {size !== undefined && `, ${counted(size, "row")}`}
                {description && `: ${description}`}
              </dt>
              <dd>{members}</dd>
            </div>
          );
        })}
      </dl>
      {!!profile?.lines.length && (
        <figure>
          <ProfileTable profile={profile} onPaper />
          <figcaption class="numbered">What the clusters are like. {profile.caption}</figcaption>
        </figure>
      )}
      <Figure svg={tree?.svg} label="The tree">
        {tree?.caption}
      </Figure>
      <Figure svg={map} label="The map of the rows" />

      <h3 class={own.conclusions ? "" : "editing"}>Conclusions</h3>
      <Field field="conclusions" label="Conclusions" placeholder="What do the clusters tell?" />
      <p class="printed">{own.conclusions}</p>
    </article>
  );
}

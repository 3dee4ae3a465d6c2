// Data sets by methods, as small maps.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { catalogue } from "../../catalogue.ts";
import type { Answer } from "../../engine/messages.ts";
import { openCell } from "../../store/actions/compare.ts";
import type { NamedSource, Options } from "../../store/document.ts";
import { optionsFor } from "../../store/options.ts";
import { Dots } from "../../ui/dots.tsx";
import { hundredths } from "../../ui/format.ts";
import { counted, type Request } from "../../wasm.ts";
import { useWorkspace } from "../../workspace/context.ts";

const SAMPLES = ["rings", "moons", "spirals", "blobs", "stretched", "densities", "noisy", "uniform"];
const METHODS: [label: string, options: Options][] = [
  ["k-means", { method: "kmeans", restarts: 5 }],
  ["k-medoids", { method: "kmedoids" }],
  ["Mixture", { method: "mixture", restarts: 5 }],
  ["Ward", { method: "agglomerative", linkage: "ward" }],
  ["Single", { method: "agglomerative", linkage: "single" }],
  ["Spectral", { method: "spectral" }],
  ["DBSCAN", { method: "dbscan" }],
  ["HDBSCAN", { method: "hdbscan" }],
  ["Growing gas", { method: "growing-gas" }],
];

function cellOf(name: string, options: Options): [NamedSource, Options] {
  const source: NamedSource = { kind: "sample", name };
  return [source, optionsFor(options.method, options, source)];
}

export function Poster(): JSX.Element {
  const { act, chosen, engine, isFree } = useWorkspace();
  const [sketches, setSketches] = useState<Record<string, Answer<"sketch"> | Error>>({});
  useEffect(() => {
    const [own, controller] = [engine.another(), new AbortController()];
    const fill = async (): Promise<void> => {
      for (const name of SAMPLES) {
        for (const [label, usual] of METHODS) {
          const [source, options] = cellOf(name, usual);
          const request = { kind: "sketch", run: { options, changes: [], axes: { kind: "auto" } } } satisfies Request;
          const sketch = await own.ask(source, request, { signal: controller.signal }).catch((error: Error) => error);
          if (controller.signal.aborted) return;
          setSketches((known) => ({ ...known, [name + label]: sketch }));
        }
      }
    };
    void fill().finally(() => own.close());
    return () => controller.abort();
  }, [engine]);
  const cell = (name: string, title: string, [label, options]: [string, Options]): JSX.Element => {
    const sketch = sketches[name + label];
    if (!Array.isArray(sketch)) return <span class="quiet">{sketch?.message ?? "…"}</span>;
    const [dots, count, ari] = sketch;
    const score = ari === undefined || chosen("parts").quality ? counted(count, "cluster") : `ARI ${hundredths(ari)}`;
    return (
      <button
        type="button"
        aria-label={`${label} on ${title}: ${score}`}
        disabled={!isFree("data") || !isFree("method")}
        onClick={() => act(openCell(...cellOf(name, options)))}
      >
        <Dots dots={dots} size={3.2} />
        <small>{score}</small>
      </button>
    );
  };
  return (
    <figure>
      <figcaption>
        No method suits every shape. Those that need k are told the true one, and grey rows are noise. An ARI of 1 is
        the true groups. Choose a map to watch its run.
      </figcaption>
      <section
        class="sheet poster"
        tabIndex={0}
        aria-label="Data sets by methods"
        aria-busy={Object.keys(sketches).length < SAMPLES.length * METHODS.length}
      >
        <table>
          <thead>
            <tr>
              {["Data", ...METHODS.map(([label]) => label)].map((label) => (
                <th key={label} scope="col">
                  {label}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {SAMPLES.map((name) => {
              const title = catalogue.samples.find((sample) => sample.name === name)?.label ?? name;
              return (
                <tr key={name}>
                  <th scope="row">{title}</th>
                  {METHODS.map((method) => (
                    <td key={method[0]}>{cell(name, title, method)}</td>
                  ))}
                </tr>
              );
            })}
          </tbody>
        </table>
      </section>
    </figure>
  );
}

import type { JSX } from "preact";
import { chooseMethod, setOptions } from "../../store/actions/run.ts";
import type { Options, Tab } from "../../store/document.ts";
import { entryOf } from "../../store/options.ts";
import { Folder, Panel } from "../../ui/panel.tsx";
import { useWorkspace } from "../../workspace/context.ts";
import { Features } from "../common/features.tsx";
import { MethodSelect, MethodSettings } from "../common/method-fields.tsx";
import { Bounds } from "./bounds.tsx";
import { MainSettings } from "./main-settings.tsx";

export function MethodPanel(): JSX.Element {
  const { act, chosen, run } = useWorkspace();
  const [options, { features = [], distances, named, tabular } = {}] = [
    run.options.value,
    run.info.value ?? run.coming.value,
  ];
  const set = (changed: Options): void => act(setOptions(changed));
  // A table's named rows are looked for in its tree.
  const tabFor = ({ method }: Options): Tab | undefined =>
    named && tabular && chosen("tab") === "map" && ["agglomerative", "divisive"].includes(method) ? "tree" : undefined;
  return (
    <Panel title="Method" class="method">
      <MethodSelect
        options={options}
        source={chosen("source")}
        onChange={(changed) => act(chooseMethod(changed, tabFor(changed)))}
        distances={distances}
      />
      <MainSettings method={options.method} />
      <p class="quiet">{entryOf(options.method)?.about.summary}</p>
      <Folder id="settings" title="Settings">
        <MethodSettings options={options} onChange={set} distances={distances} withoutMain />
      </Folder>
      {!distances && (
        <Features names={features} without={options.without} onChange={(without) => set({ ...options, without })} />
      )}
      <Bounds options={options} />
    </Panel>
  );
}

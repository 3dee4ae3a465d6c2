// Figure mode: one figure, its sentence, and a few controls. It fills its frame, and never scrolls.
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { draw } from "../../store/actions/read.ts";
import { chooseMethod } from "../../store/actions/run.ts";
import { settingsOf } from "../../store/options.ts";
import { useLook } from "../../ui/look.ts";
import { Notice } from "../../ui/notice.tsx";
import { useFeed, usePainter } from "../../ui/painter.ts";
import { StaleContext } from "../../ui/stale.tsx";
import { useWorkspace } from "../../workspace/context.ts";
import { MethodSelect } from "../common/method-fields.tsx";
import { Pad } from "../pad/pad.tsx";
import { Reading } from "../pad/pad-panel.tsx";
import { Dendrogram } from "./dendrogram.tsx";
import { MainSetting } from "./main-settings.tsx";
import { MapStage } from "./map.tsx";
import { NetStage } from "./net.tsx";
import { Caption, Working } from "./stage.tsx";
import { Toolbar } from "./tools.tsx";
import { Transport } from "./transport.tsx";
import { TreeStage } from "./tree.tsx";

const HEAD_PIXELS = 140;
const LINE_PIXELS = 12;
const FEWEST_LEAVES = 10;

function Control({ name }: { name: string }): JSX.Element | null {
  const { act, chosen, run } = useWorkspace();
  const options = run.options.value;
  if (name === "timeline") return <Transport />;
  if (name === "tools") return <Toolbar />;
  if (name === "method") {
    const [source, distances] = [chosen("source"), run.info.value?.distances];
    return <MethodSelect {...{ options, source, distances }} onChange={(changed) => act(chooseMethod(changed))} />;
  }
  const setting = settingsOf(options.method).find((own) => own.name === name);
  return setting ? <MainSetting key={options.method} setting={setting} /> : null;
}

function BareTree(): JSX.Element {
  const { run } = useWorkspace();
  const painter = usePainter(useRef(null));
  useFeed(painter, () => run.shown.value && painter.show(run.shown.value.layout, run.shown.value.picture));
  return <Dendrogram painter={painter} />;
}

/** The tree with its names and heat map, where there is room for those. */
function FittedTree(): JSX.Element {
  const room = useRef<HTMLDivElement>(null);
  const { height = 0, enlarge = 1 } = useLook(room) ?? {};
  const leaves = Math.floor((height / enlarge - HEAD_PIXELS) / LINE_PIXELS);
  return (
    <div ref={room} class="fitted-tree">
      {leaves < FEWEST_LEAVES ? <BareTree /> : <TreeStage leaves={leaves} />}
    </div>
  );
}

function SmallPad(): JSX.Element {
  const { act } = useWorkspace();
  return (
    <div class="small-pad">
      <Pad />
      <div class="verdict">
        <Reading />
        <button type="button" class="small" onClick={() => act(draw({}))}>
          Clear
        </button>
      </div>
    </div>
  );
}

export function FigureView(): JSX.Element {
  const { chosen, run, tabs } = useWorkspace();
  const [controls, tab] = [chosen("figure")?.controls ?? [], tabs.current.value];
  return (
    <StaleContext value={run.isStale.value}>
      <div class={run.isStale.value ? "live-figure stale" : "live-figure"} aria-busy={run.isBusy.value}>
        <div class="figure-body">
          <div class="figure-stage">
            {tab === "tree" ? <FittedTree /> : tab === "net" ? <NetStage /> : <MapStage small />}
            <Working />
          </div>
          {controls.includes("pad") && <SmallPad />}
          <Caption isStepped isBrief />
          <div class="figure-controls">
            {controls.map((name) => (
              <Control key={name} name={name} />
            ))}
          </div>
          <Notice />
        </div>
      </div>
    </StaleContext>
  );
}

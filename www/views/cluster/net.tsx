// The Net tab, and what it tells.
import type { JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { setOptions } from "../../store/actions/run.ts";
import { Exhibits } from "../../ui/exhibits.tsx";
import { useExportable } from "../../ui/exportables.ts";
import { Icon } from "../../ui/icon.tsx";
import { useLook } from "../../ui/look.ts";
import { useFeed, usePainter } from "../../ui/painter.ts";
import { Panel } from "../../ui/panel.tsx";
import { type Drag, lookAround, type Point, Pointers, pointerHandlers } from "../../ui/pointers.ts";
import { Zoom } from "../../ui/zoom.tsx";
import { useWorkspace } from "../../workspace/context.ts";
import { isByClass } from "../common/colouring.ts";
import { KEYS, Keyboard } from "./keyboard.ts";
import { isClick } from "./tools.tsx";

export function NetStage(): JSX.Element {
  const workspace = useWorkspace();
  const { net, player } = workspace;
  const canvas = useRef<HTMLCanvasElement>(null);
  const [painter, look] = [usePainter(canvas), useLook(canvas)];
  useExportable({ name: "Net", svg: () => painter.map.svg() });
  useEffect(() => {
    net.aspect.value = look && Math.round((10 * look.width) / look.height) / 10;
  }, [look]);
  useFeed(painter, () => {
    const figure = net.view.value?.figure;
    if (figure) painter.show(figure.layout, figure.picture, player.glide());
  });
  useFeed(painter, () => painter.change((map) => map.setByClass(isByClass(workspace))));
  const begin = (start: Point): Drag => {
    const end = (at: Point): void => {
      const node = painter.map.point(...at)?.index;
      if (isClick(start, at)) net.pick(node === undefined ? [...(painter.map.edgeAt(...at) ?? [])] : [node]);
    };
    return { ...lookAround(painter, false), end };
  };
  const pointers = useMemo(() => new Pointers(painter), [painter]);
  const keyboard = useMemo(() => new Keyboard(workspace, painter, () => {}, begin), [painter]);
  return (
    <div class="stage">
      <canvas
        ref={canvas}
        class="fading"
        role="application"
        tabIndex={0}
        aria-label={`The net by itself. ${KEYS}`}
        onKeyDown={(event) => !event.ctrlKey && !event.metaKey && keyboard.press(event.key) && event.preventDefault()}
        {...pointerHandlers(pointers, begin)}
      />
      <Icon name="plus" />
      <Zoom painter={painter} />
    </div>
  );
}

export function NetPanel(): JSX.Element | null {
  const { act, chosen, isFree, net, run } = useWorkspace();
  const [view, options] = [net.view.value, chosen("options")];
  if (!view) return null;
  return (
    <Panel title="The net" class="net-panel">
      <div class="stack fading">
        {options.space === "map" && (
          <p>
            This net has learnt the t-SNE map.{" "}
            {isFree("method") && (
              <button type="button" class="remedy" onClick={() => act(setOptions({ ...options, space: undefined }))}>
                Let it learn the {run.info.value?.glyphs ? "64 pixels" : "features"} instead
              </button>
            )}
          </p>
        )}
        <p class="quiet">{view.caption}</p>
        <Exhibits exhibits={view.exhibits} />
      </div>
    </Panel>
  );
}

// The Tree tab. Dragging sideways moves the cut, and a click selects a branch or a leaf.
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Asking } from "../../ui/asking.tsx";
import { IconButton } from "../../ui/icon.tsx";
import { useLook } from "../../ui/look.ts";
import { type Point, positionOf } from "../../ui/pointers.ts";
import { Svg } from "../../ui/svg.tsx";
import { useFrameAnswer } from "../../workspace/answer.ts";
import { useWorkspace } from "../../workspace/context.ts";
import { useCut } from "./cut.ts";

type Range = [number, number];

const MOST_SPOKEN = 200;

/** With a number of `leaves`, it folds to those and fits its room. */
export function TreeStage({ leaves }: { leaves?: number }): JSX.Element {
  const { engine, run, selecting } = useWorkspace();
  const room = useRef<HTMLElement>(null);
  const [look, frame, { cut, slider }] = [useLook(room), run.shown.value, useCut()];
  const [line, setLine] = useState<number>();
  const [branch, setBranch] = useState<Range>();
  useEffect(() => setBranch(undefined), [frame?.source, frame?.wanted.options]);
  const asked = useFrameAnswer(
    look && (frame?.report.tree || frame?.report.condensed)
      ? { kind: "tree", tree: { look, line: leaves ? 0 : line, leaves, branch, selection: selecting.selection.value } }
      : undefined,
  );
  const {
    svg,
    head,
    caption,
    levels = [],
    targets = [],
    names = [],
    selectedBranch,
    line: shownLine = 0,
  } = asked.value ?? {};

  const select = (range?: Range): void => {
    if (!frame || !range) selecting.select();
    else
      engine.ask(frame.source, { kind: "branch", run: frame.run, range }).then(
        (rows) => selecting.selectRows(rows),
        () => {},
      );
  };
  const rangeAt = ([x, y]: Point): Range | undefined =>
    targets.findLast(([[left, top, right, bottom]]) => left <= x && x <= right && top <= y && y <= bottom)?.[1];
  const isOnTree = ([x]: Point): boolean => x < (levels.at(-1) ?? 0);
  const cutAt = ([x]: Point, drag: unknown): void =>
    cut(1 + levels.slice(0, -1).filter((level) => level < x).length, drag);
  const press = useRef<{ at: Point; hasMoved: boolean }>(undefined);
  const handlers = (hasBranches: boolean): object => ({
    onPointerDown(event: PointerEvent): void {
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      press.current = { at: positionOf(event), hasMoved: false };
    },
    onPointerMove(event: PointerEvent): void {
      const [at, start] = [positionOf(event), press.current];
      if (!start || !isOnTree(start.at)) return;
      start.hasMoved ||= Math.abs(at[0] - start.at[0]) > 5;
      if (start.hasMoved) cutAt(at, start);
    },
    onPointerUp(event: PointerEvent): void {
      const [at, start] = [positionOf(event), press.current];
      press.current = undefined;
      const range = hasBranches ? rangeAt(at) : undefined;
      if (!start || start.hasMoved) return;
      if (range || !isOnTree(at)) select(range);
      else cutAt(at, start);
    },
    onPointerCancel(): void {
      press.current = undefined;
    },
  });
  const open = (range?: Range): void => {
    setBranch(range);
    selecting.select();
  };
  const spoken = `A tree. Its leaves, in order: ${names.slice(0, MOST_SPOKEN).join(", ")}${names.length > MOST_SPOKEN ? ", and more" : ""}.`;
  return (
    <>
      <div class="stage">
        <section ref={room} class="scrolled tree-sheet fading" tabIndex={0} aria-label="The tree, which scrolls">
          {head && (
            <div class="tree-head" {...(levels.length ? slider : {})} {...handlers(false)}>
              <Svg svg={head} />
            </div>
          )}
          <div {...handlers(true)}>
            <Svg svg={svg} label={head ? spoken : caption} />
          </div>
        </section>
      </div>
      <Asking asked={asked} />
      <div class="row tree-tools">
        <p class="quiet">{caption}</p>
        {selectedBranch && (
          <button type="button" class="small" onClick={() => open(selectedBranch)}>
            Open the selected branch
          </button>
        )}
        {branch && (
          <button type="button" class="small" onClick={() => open()}>
            Whole tree
          </button>
        )}
        {head && (
          <div class="zoom">
            <IconButton icon="plus" label="Zoom in" onClick={() => setLine(1.3 * shownLine)} />
            <IconButton icon="minus" label="Zoom out" onClick={() => setLine(shownLine / 1.3)} />
            <IconButton icon="fit" label="Fit the tree" onClick={() => setLine(0)} />
          </div>
        )}
      </div>
    </>
  );
}

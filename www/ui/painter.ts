// Paints a map on a canvas, at most once a frame.
import { effect } from "@preact/signals";
import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { type Bytes, type Look, MapPainter } from "../wasm.ts";
import { useLook } from "./look.ts";
import { reducedMotion } from "./theme.ts";

export class Painter {
  readonly map = new MapPainter();
  look?: Look;
  /** Paints what goes with the map, in the same frame. */
  also?: () => void;
  #layout?: Bytes;
  #request = 0;
  #glide = { start: 0, duration: 0 };

  constructor(readonly canvas: RefObject<HTMLCanvasElement | null>) {}

  /** Shows a step, with its prototypes gliding into place for `glideMs`. */
  show(layout: Bytes, picture: Bytes, glideMs = 0): void {
    if (layout !== this.#layout) this.map.setLayout(layout);
    this.#layout = layout;
    const glides = this.map.setPicture(picture) && !reducedMotion.peek();
    this.#glide = { start: performance.now(), duration: glides ? glideMs : 0 };
    this.redraw();
  }

  /** Shows a map that is still forming. */
  preview(layout: Bytes): void {
    this.#layout = layout;
    this.change((map) => map.preview(layout));
  }

  /** Marks where the last of some `drawn` characters lands or, without any, what `caption` names. */
  showQuery(position: number[] | undefined, drawn: number[][], picture = drawn.at(-1), caption = ""): void {
    const name = drawn.length > 1 ? "Your last character" : drawn.length ? "Your drawing" : caption;
    this.change((map) => map.setQuery(position && Float32Array.from(position), Uint8Array.from(picture ?? []), name));
  }

  /** Changes the map and paints it again. */
  change<T>(edit: (map: MapPainter) => T): T {
    this.redraw();
    return edit(this.map);
  }

  redraw(): void {
    this.#request ||= requestAnimationFrame(() => this.#paint());
  }

  /** A canvas is measured after a frame's callbacks, so it would stay blank or stretched until the next frame's. */
  setLook(look: Look | undefined): void {
    this.look = look;
    cancelAnimationFrame(this.#request);
    this.#paint();
  }

  #paint(): void {
    this.#request = 0;
    const { start, duration } = this.#glide;
    const done = duration ? Math.min(1, (performance.now() - start) / duration) : 1;
    if (this.canvas.current && this.look && this.#layout)
      this.map.paint(this.canvas.current, this.look, done * (2 - done));
    this.also?.();
    if (done < 1) this.redraw();
  }

  free(): void {
    cancelAnimationFrame(this.#request);
    this.#request = -1;
    this.map.free();
  }
}

export function usePainter(canvas: RefObject<HTMLCanvasElement | null>): Painter {
  const painter = useMemo(() => new Painter(canvas), [canvas]);
  const look = useLook(canvas);
  useLayoutEffect(() => painter.setLook(look), [painter, look]);
  useEffect(() => () => painter.free(), [painter]);
  return painter;
}

/** Runs `feed` whenever a signal in it changes. `useSignalEffect` waits for a frame, and the painter would for another. */
export function useFeed(painter: Painter, feed: () => void): void {
  useLayoutEffect(() => effect(feed), [painter]);
}

/** A canvas on which the `painter` paints its tree, whenever it paints. */
export function useTreeStrip(painter: Painter): RefObject<HTMLCanvasElement | null> {
  const canvas = useRef<HTMLCanvasElement>(null);
  const look = useLook(canvas);
  useEffect(() => {
    painter.also = () => canvas.current && look && painter.map.paintTree(canvas.current, look);
    painter.redraw();
  }, [painter, look]);
  return canvas;
}

import type { JSX } from "preact";
import { useRef } from "preact/hooks";

interface Props {
  label: string;
  value?: number;
  ends: [number, number];
  /** A logarithmic slider gives three significant digits, and any other whole numbers. */
  logarithmic?: boolean;
  /** All values of one drag come with the same token. */
  onSlide: (value: number, drag: unknown) => void;
}

const STOPS = 200;

export function Slider({ label, value, ends: [low, usual], logarithmic, onSlide }: Props): JSX.Element {
  const [drag, reached] = [useRef({}), useRef(0)];
  // A typed value may lie beyond the usual end, which then makes room and stays.
  if (!logarithmic && value !== undefined && value > Math.max(usual, reached.current))
    reached.current = Math.ceil(1.5 * value);
  const high = Math.max(usual, reached.current);
  const at = logarithmic ? Math.round((STOPS * Math.log((value ?? low) / low)) / Math.log(high / low)) : (value ?? low);
  const valueAt = (stop: number): number =>
    logarithmic ? Number((low * (high / low) ** (stop / STOPS)).toPrecision(3)) : stop;
  return (
    <input
      type="range"
      aria-label={`${label}, slider`}
      aria-valuetext={value === undefined ? "automatic" : String(value)}
      min={logarithmic ? 0 : low}
      max={logarithmic ? STOPS : high}
      value={at}
      onInput={(event) => onSlide(valueAt(event.currentTarget.valueAsNumber), drag.current)}
      onChange={() => {
        drag.current = {};
      }}
    />
  );
}

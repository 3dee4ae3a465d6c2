import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { stepAndPart } from "../../store/document.ts";
import { Select } from "../../ui/fields.tsx";
import { Icon, IconButton } from "../../ui/icon.tsx";
import { useWorkspace } from "../../workspace/context.ts";
import { START } from "../../workspace/player.ts";

const SPEEDS = [
  ["0.25", "¼×"],
  ["0.5", "½×"],
  ["1", "1×"],
  ["2", "2×"],
  ["4", "4×"],
] as const;

export function Transport(): JSX.Element {
  const {
    player,
    run: { shown, glimpses },
  } = useWorkspace();
  const { speed, playing } = player;
  const { end = 0, ways, part } = shown.value?.report ?? {};
  const glimpse = glimpses.ofRun.value;
  const step = glimpse ? 0 : Math.min(stepAndPart(player.step.value)[0] ?? end, end);
  // The button stays once a method has had it on these data, so that the row does not shift from step to step.
  const finer = useRef<{ source: unknown; method: unknown; label: string }>(undefined);
  const [source, method] = [shown.value?.source, shown.value?.run.options?.method];
  if (ways?.finer) finer.current = { source, method, label: ways.finer[1] };
  else if (finer.current?.source !== source || finer.current?.method !== method) finer.current = undefined;
  const setSpeed = (value: string): void => {
    speed.value = Number(value);
  };
  return (
    <section class="transport" aria-label="Timeline">
      <div>
        <IconButton icon="restart" label="Back to the start" onClick={() => player.seek(START)} />
        <IconButton icon="back" label="Step back" onClick={() => player.go("back")} />
        <button type="button" class="primary play" onClick={() => player.toggle()}>
          <Icon name={playing.value ? "pause" : "play"} />
          <span>{playing.value ? "Pause" : "Play"}</span>
        </button>
        <button type="button" class="step" aria-disabled={!ways?.forward} onClick={() => player.go("forward")}>
          <Icon name="forward" />
          <span class="unseen">Step: </span>
          <span class="fading">{glimpse ? "Step" : (ways?.forward?.[1] ?? "Done")}</span>
        </button>
        <IconButton icon="end" label="Skip to the end" onClick={() => player.seek(null)} />
      </div>
      <div class="position">
        {finer.current && (
          <button type="button" class="finer" aria-disabled={!ways?.finer} onClick={() => player.go("finer")}>
            {finer.current.label}
          </button>
        )}
        <input
          type="range"
          aria-label="Position in the run"
          min={0}
          max={end}
          value={step}
          onInput={(event) => player.seek(event.currentTarget.valueAsNumber)}
        />
        <span class={glimpse ? "counter" : "counter fading"}>
          step {(glimpse ?? shown.value?.report)?.step ?? 0}
          {glimpse ? " of …" : part === undefined ? ` of ${end}` : `, part ${part + 1}`}
        </span>
        <Select label="Speed" hideLabel value={String(speed.value)} choices={SPEEDS} onChange={setSpeed} />
      </div>
    </section>
  );
}

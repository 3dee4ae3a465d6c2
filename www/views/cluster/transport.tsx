import type { JSX } from "preact";
import { Select } from "../../ui/fields.tsx";
import { Icon, IconButton } from "../../ui/icon.tsx";
import { useWorkspace } from "../../workspace/context.ts";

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
    run: { shown },
  } = useWorkspace();
  const { speed, playing } = player;
  const { end = 0, next } = shown.value?.report ?? {};
  const step = Math.min(player.step.value ?? end, end);
  const setSpeed = (value: string): void => {
    speed.value = Number(value);
  };
  return (
    <section class="transport" aria-label="Timeline">
      <IconButton icon="restart" label="Back to the start" onClick={() => player.seek(0)} />
      <IconButton icon="back" label="Step back" onClick={() => player.seek(Math.max(0, step - 1))} />
      <button type="button" class="primary play" onClick={() => player.toggle()}>
        <Icon name={playing.value ? "pause" : "play"} />
        {playing.value ? "Pause" : "Play"}
      </button>
      <button type="button" class="step" aria-disabled={!next} onClick={() => player.seek(Math.min(end, step + 1))}>
        <Icon name="forward" />
        <span class="unseen">Step: </span>
        {next ?? "Done"}
      </button>
      <IconButton icon="end" label="Skip to the end" onClick={() => player.seek(null)} />
      <input
        type="range"
        aria-label="Position in the run"
        min={0}
        max={end}
        value={step}
        onInput={(event) => player.seek(event.currentTarget.valueAsNumber)}
      />
      <span class="counter">
        step {shown.value?.report.step ?? 0} of {end}
      </span>
      <Select label="Speed" hideLabel value={String(speed.value)} choices={SPEEDS} onChange={setSpeed} />
    </section>
  );
}

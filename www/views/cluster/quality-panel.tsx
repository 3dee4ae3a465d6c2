import type { JSX } from "preact";
import { Chart } from "../../ui/chart.tsx";
import { Exhibits } from "../../ui/exhibits.tsx";
import { percent } from "../../ui/format.ts";
import { Folder } from "../../ui/panel.tsx";
import { Stale } from "../../ui/stale.tsx";
import { useAnswer } from "../../workspace/answer.ts";
import { useWorkspace } from "../../workspace/context.ts";
import { figuresOf, ScoreList } from "../common/scores.tsx";

function Judgement(): JSX.Element {
  const { run, player, selecting } = useWorkspace();
  const [frame, isPlaying] = [run.shown.value, player.playing.value];
  const { value, stale } = useAnswer(
    frame?.source,
    frame?.run.options && !isPlaying ? { kind: "quality", run: frame.run } : undefined,
  );
  const pick = ([label, name]: [number, number]): void =>
    selecting.select({ kind: "cluster", label, classes: name < 0 ? undefined : [name] });
  const isPicked = ([label, name]: [number, number]): boolean => {
    const chosen = selecting.selection.value;
    const classes = chosen?.kind === "cluster" ? chosen.classes : undefined;
    return (
      (selecting.inspection.value?.clusters.includes(label) ?? false) &&
      (name < 0 || (classes?.includes(name) ?? false))
    );
  };
  if (isPlaying) return <p class="quiet">Pause to see the silhouette and the matrix.</p>;
  return (
    <Stale when={stale}>
      <Exhibits exhibits={value} picking={{ pick, isPicked }} />
    </Stale>
  );
}

export function QualityPanel(): JSX.Element {
  const {
    chosen,
    run: { shown },
  } = useWorkspace();
  const { scores, curve } = shown.value?.report ?? {};
  const [lead, column] = [scores && figuresOf(scores, chosen("source"))[0], shown.value?.info.classColumn];
  const isOwn = column && chosen("source").kind === "table";
  const headline =
    scores && lead && `${lead[0]} ${lead[1]}${isOwn ? ` on “${column}”` : `, purity ${percent(scores.purity, 0)}`}`;
  return (
    <Folder id="quality" title="Quality" class="panel" aside={headline && <span class="fading">{headline}</span>}>
      <div class="stack fading">
        {scores && <ScoreList scores={scores} column={column} />}
        {!!curve?.series[0]?.points.length && <Chart chart={curve} name={`${curve.title} by step`} />}
        <Judgement />
      </div>
    </Folder>
  );
}

// A run's curve, from which any generation's best chart can be taken.
import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Empty } from "../../page/controls";
import { Plot } from "../../page/Plot";
import { historyLines, LineKeys, sizeLine } from "../../page/results";
import { score, whole } from "../../page/words";
import { type EditorRun, isBusy } from "./run";

interface RunCurveProps {
  run: EditorRun;
  /** It is given null for the champion. */
  onTake: (generation: number | null) => void;
  /** More buttons, which are shown once there is a generation. */
  children: ComponentChildren;
}

export function RunCurve({ run, onTake, children }: RunCurveProps) {
  const { history, start, champion } = run;
  const [chosen, setChosen] = useState<number | null>(null);
  const [hovered, setHovered] = useState<number | null>(null);
  const last = history.best.length - 1;
  const generations = isBusy(run) ? Math.max(run.goal, last + 1) : last + 1;
  const lines = useMemo(() => {
    const level = { name: "start", colour: "--series-3", values: Array<number | null>(last + 1).fill(start), width: 1, dashed: true };
    return [...historyLines(history), level];
  }, [history, start]);
  const sizes = useMemo(() => [sizeLine(history)], [history]);
  if (!champion) return <Empty>{isBusy(run) ? "Playing the first generation…" : "No generation was finished."}</Empty>;

  const marked = chosen ?? last;
  const read = Math.min(last, hovered ?? marked);
  // A far goal would squeeze the curve flat, and cost a point for each generation to come.
  const room = Math.min(generations, Math.max(100, 2 ** Math.ceil(Math.log2(last + 1))));
  const shared = { generations: room, marked, onChoose: (generation: number) => setChosen(Math.min(last, generation)), onHover: setHovered };
  return (
    <>
      <ul class="legend">
        <li>
          generation <b>{whole(read)}</b>
        </li>
        <LineKeys lines={lines} history={history} generation={read} />
      </ul>
      <div class="evolve-plots">
        <Plot label="Scores by generation" lines={lines} {...shared} />
        <Plot label="States by generation" lines={sizes} strip {...shared} />
      </div>
      <div class="evolve-take">
        <input type="range" aria-label="Generation" min={0} max={last} value={marked} onInput={(event) => setChosen(event.currentTarget.valueAsNumber)} />
        <button class="button" onClick={() => onTake(marked)}>
          Take generation {whole(marked)}
        </button>
        <button class="button primary" title={`Simplified from generation ${whole(champion.generation)}, which did best on validation`} onClick={() => onTake(null)}>
          Take champion<span> · {score(champion.validation)}</span>
        </button>
        {children}
      </div>
    </>
  );
}

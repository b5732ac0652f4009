// Scores and chart size by generation. A click chooses one.
import { useMemo, useState } from "preact/hooks";
import type { Run } from "../../documents";
import { binWidth } from "../../page/bins";
import { Switch } from "../../page/controls";
import { Enlarge } from "../../page/Enlarge";
import { type Line, Plot, seriesColour } from "../../page/Plot";
import { historyLines, LineKeys, type NamedLine, sizeLine } from "../../page/results";
import { whole } from "../../page/words";
import { type Go, type Measure, measures, type Place } from "../choice/place";
import { contenderColour } from "./Scores";
import { Timeline } from "./Timeline";

/** Whether some of the curves are of an objective, and others of the score. */
const areMixed = (runs: Run[]) => new Set(runs.map(({ has_objective }) => has_objective)).size > 1;

function scoreLines(runs: Run[], run: Run, measure: Measure, generations: number): NamedLine[] {
  const overlaid = runs.length > 1;
  const curves: NamedLine[] = overlaid
    ? runs.map((each, at) => ({
        name: each.has_objective && areMixed(runs) ? `${each.name} (objective)` : each.name,
        colour: seriesColour(at),
        values: each.history[measure],
        width: each === run ? 2 : 1,
      }))
    : historyLines(run.history);
  const baselines = run.contenders.flatMap(({ role, label, test }, place) => {
    const level = run.has_objective ? test?.objective : test?.score;
    if (role === "champion" || typeof level !== "number") return [];
    const colour = overlaid ? (place % 2 ? "--faint" : "--ink") : contenderColour(place);
    return { name: label, help: "On test episodes", colour, values: Array<number>(generations).fill(level), width: 1, dashed: true };
  });
  return [...curves, ...baselines];
}

function sizeLines(runs: Run[], run: Run): Line[] {
  if (runs.length === 1) return [sizeLine(run.history)];
  return runs.map(({ history }, place) => ({ colour: seriesColour(place), values: history.states, width: 1 }));
}

interface CurveProps {
  runs: Run[];
  run: Run;
  place: Place;
  go: Go;
}

export function Curve({ runs, run, place, go }: CurveProps) {
  const { choice, measure } = place;
  const [hovered, setHovered] = useState<number | null>(null);
  const generations = Math.max(...runs.map(({ history }) => history.best.length));
  const scores = useMemo(() => scoreLines(runs, run, measure, generations), [runs, run, measure]);
  const sizes = useMemo(() => sizeLines(runs, run), [runs, run]);
  const last = run.history.best.length - 1;
  const marked = typeof choice === "number" ? choice : choice === "champion" ? run.champion : null;
  const read = hovered ?? marked ?? last;
  const choose = (generation: number, continuing: boolean) => go({ choice: Math.max(0, Math.min(last, generation)), story: false }, continuing);
  const shared = { generations, marked, onChoose: choose, onHover: setHovered };

  return (
    <section class="panel curve" aria-label="Score by generation">
      <header>
        <h2>Generation {whole(read)}</h2>
        <span class="muted measures">
          {runs.every(({ has_objective }) => has_objective) && "The objective, not the score. "}Best and mean are in training, less the size penalty.
          {binWidth(generations) > 1 && ` Lines are means of ${whole(binWidth(generations))}.`}
        </span>
        {runs.length > 1 && <Switch label="Measure" choices={measures} chosen={measure} onChoose={(chosen) => go({ measure: chosen })} />}
        <ul class="legend push">
          <LineKeys lines={scores} history={run.history} generation={read} />
        </ul>
        <Enlarge />
      </header>
      <div class="plots">
        <Plot label="Scores by generation" lines={scores} {...shared} />
        <Plot label="States by generation" lines={sizes} strip {...shared} />
      </div>
      <Timeline run={run} place={place} generation={marked ?? last} go={go} />
    </section>
  );
}

// An experiment's bands, and below them each group's medians.
import { useState } from "preact/hooks";
import { Empty } from "../page/controls";
import { Enlarge } from "../page/Enlarge";
import { seriesColour } from "../page/Plot";
import { useDocument } from "../page/store";
import { score, spaced, whole } from "../page/words";
import { Bands, isDashed } from "./Bands";
import type { Estimate, Group, Results } from "./document";

function Median({ estimate, written }: { estimate: Estimate | undefined; written: (value: number) => string }) {
  if (!estimate) return <td>–</td>;
  return (
    <td>
      {written(estimate.median)}
      <small class="muted">{estimate.ci95?.map((end) => written(end)).join(" to ")}</small>
    </td>
  );
}

export function Experiment() {
  const { value: results, error } = useDocument<Results>({ path: "experiment", version: 1 });
  const [hidden, setHidden] = useState<ReadonlySet<Group>>(new Set());
  if (!results) return <Empty>{error}</Empty>;
  const { experiment, caption, groups } = results;
  const metrics = [...new Set(groups.flatMap((group) => Object.keys(group.metrics)))];
  const targeted = groups.some((group) => group.reached_target > 0);
  const toggle = (group: Group) =>
    setHidden(new Set(groups.filter((each) => hidden.has(each) !== (each === group))));

  return (
    <main>
      <h1>{experiment}</h1>
      <p class="muted">{caption}.</p>
      <section class="panel bands">
        <header>
          <h2>Best validation score so far</h2>
          <span class="muted push">Drag to zoom, double-click to go back</span>
          <Enlarge />
        </header>
        <Bands groups={groups} hidden={hidden} />
      </section>
      <section class="panel medians">
        <h2>Champions on test episodes</h2>
        <table>
          <thead>
            <tr>
              {["group", "score", "states", "evaluations", ...(targeted ? ["reached target"] : []), ...metrics].map(
                (name) => (
                  <th scope="col">{spaced(name)}</th>
                ),
              )}
            </tr>
          </thead>
          <tbody>
            {groups.map((group, place) => (
              <tr>
                <th scope="row">
                  <label>
                    <input type="checkbox" checked={!hidden.has(group)} onChange={() => toggle(group)} />
                    <i class={isDashed(place) ? "dashed" : ""} style={{ color: `var(${seriesColour(place)})` }} />
                    {group.label}
                  </label>
                </th>
                <Median estimate={group.score} written={score} />
                <Median estimate={group.states} written={whole} />
                <Median estimate={group.evaluations} written={whole} />
                {targeted && <td>{`${whole(group.reached_target)} of ${whole(group.runs)}`}</td>}
                {metrics.map((name) => (
                  <Median estimate={group.metrics[name]} written={score} />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
    </main>
  );
}

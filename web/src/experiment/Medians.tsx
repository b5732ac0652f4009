// Each group's medians, with the boxes that show or hide its band.
import type { ComponentChildren } from "preact";
import { seriesColour } from "../page/Plot";
import { score, spaced, whole } from "../page/words";
import { isDashed } from "./Bands";
import type { Estimate, Group } from "./document";

type Column = [name: string, cell: (group: Group) => ComponentChildren];

/** More columns go on in a table below, so that a small screen need not scroll sideways. */
const mostColumns = 10;

function median(estimate: Estimate | null | undefined, written: (value: number) => string) {
  if (!estimate) return "–";
  return (
    <>
      {written(estimate.median)}
      <small class="muted">{estimate.ci95?.map((end) => written(end)).join(" to ")}</small>
    </>
  );
}

function tablesOf(groups: Group[]): Column[][] {
  const columns: Column[] = [
    ["score", (group) => median(group.score, score)],
    ["states", (group) => median(group.states, whole)],
    ["evaluations", (group) => median(group.evaluations, whole)],
    ["run's ticks", (group) => median(group.ticks, (ticks) => whole(Math.round(ticks)))],
  ];
  if (groups.some((group) => group.reached_target > 0)) columns.push(["reached target", (group) => `${whole(group.reached_target)} of ${whole(group.runs)}`]);
  if (groups.some((group) => group.worst_score)) columns.push(["worst combination", (group) => median(group.worst_score, score)]);
  if (groups.some((group) => group.within_limits !== undefined)) {
    columns.push(["within limits", ({ within_limits, runs }) => (within_limits === undefined ? "–" : `${whole(within_limits)} of ${whole(runs)}`)]);
  }
  for (const name of new Set(groups.flatMap((group) => Object.keys(group.metrics)))) columns.push([name, (group) => median(group.metrics[name], score)]);
  const count = Math.ceil(columns.length / mostColumns);
  const each = Math.ceil(columns.length / count);
  return Array.from({ length: count }, (_, at) => columns.slice(at * each, (at + 1) * each));
}

export function Medians({ groups, hidden, onToggle }: { groups: Group[]; hidden: ReadonlySet<Group>; onToggle: (group: Group) => void }) {
  return (
    <section class="panel medians">
      <h2>Champions on test episodes</h2>
      {tablesOf(groups).map((columns) => (
        <table>
          <thead>
            <tr>
              <th scope="col">group</th>
              {columns.map(([name]) => (
                <th scope="col">{spaced(name)}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {groups.map((group, place) => (
              <tr>
                <th scope="row">
                  <label>
                    <input type="checkbox" checked={!hidden.has(group)} onChange={() => onToggle(group)} />
                    <i class={isDashed(place) ? "dashed" : ""} style={{ color: `var(${seriesColour(place)})` }} />
                    {group.label}
                  </label>
                </th>
                {columns.map(([, cell]) => (
                  <td>{cell(group)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      ))}
    </section>
  );
}

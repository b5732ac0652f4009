// The key to the marks that a picture of a chart uses.
import { counted } from "../../page/words";
import { type Change, type ChartProps, signs } from "../props";

export function Legend({ difference, usage }: Pick<ChartProps, "difference" | "usage">) {
  const used = new Set<Change | null>([...(difference?.states ?? []), ...(difference?.transitions ?? [])]);
  if (difference?.removed_states.length || difference?.removed_transitions.length) used.add("removed");
  return (
    <ul class="sc-legend" aria-label="Legend">
      {(Object.keys(signs) as Change[])
        .filter((change) => used.has(change))
        .map((change) => (
          <li key={change} class={`sc-${change}`}>
            <b class="sc-sign">{signs[change]}</b> {change}
          </li>
        ))}
      {usage && (usage.states.includes(0) || usage.transitions.includes(0)) && (
        <li>
          <i class="sc-sample sc-sample-unused" /> never ran in {counted(usage.episodes, "episode")}
        </li>
      )}
      {usage?.transitions.some((count) => count > 0) && (
        <li>
          <i class="sc-sample" /> fires often
        </li>
      )}
    </ul>
  );
}

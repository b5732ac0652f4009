// The mean differences between groups, seed by seed.
import { score, whole } from "../page/words";
import type { Difference, Pair } from "./document";

const tenths = (value: number) => value.toFixed(1);
const count = (value: number) => whole(Math.round(value));
const measures = [
  ["score", score],
  ["states", tenths],
  ["transitions", tenths],
  ["evaluations", count],
  ["ticks", count],
] as const;

function cell(difference: Difference | null, written: (value: number) => string) {
  if (!difference) return <td>–</td>;
  const { mean, ci95 } = difference;
  const signed = (value: number) => (value < 0 ? "−" : value > 0 ? "+" : "") + written(Math.abs(value));
  const isClear = ci95 !== null && (ci95[0] > 0 || ci95[1] < 0);
  return (
    <td>
      {isClear ? <b>{signed(mean)}</b> : signed(mean)}
      <small class="muted">{ci95?.map(signed).join(" to ")}</small>
    </td>
  );
}

export function Differences({ pairs }: { pairs: Pair[] }) {
  if (pairs.length === 0) return null;
  return (
    <section class="panel differences">
      <h2>Mean differences, seed by seed</h2>
      <p class="muted">A difference is bold if its 95% interval leaves out 0.</p>
      <table>
        <thead>
          <tr>
            <th scope="col">groups</th>
            {measures.map(([name]) => (
              <th scope="col">{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {pairs.map((pair) => (
            <tr>
              <th scope="row">
                {pair.group} <span class="muted">less</span> {pair.against}
              </th>
              {measures.map(([name, written]) => cell(pair[name], written))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

// What each operator gave the search.
import type { Run } from "../../documents";
import { whole } from "../../page/words";

export function Operators({ operators }: { operators: Run["operators"] }) {
  const rated = operators
    .map((operator) => ({ ...operator, rate: operator.helped / (operator.applied || 1) }))
    .sort((a, b) => b.rate - a.rate);
  const highest = rated[0]?.rate || 1;
  return (
    <section class="panel" aria-label="Operators">
      <header>
        <h2>Operators</h2>
        <span class="muted">one helped when its child beat the last generation's best</span>
      </header>
      <div class="table" tabIndex={0}>
        <table>
          <thead>
            <tr>
              <th>Operator</th>
              <th class="number wide-only">Tried</th>
              <th class="number">Applied</th>
              <th class="number">Helped</th>
              <th class="number">Rate</th>
              <td class="wide-only" />
            </tr>
          </thead>
          <tbody>
            {rated.map(({ name, help, tried, applied, helped, rate }) => (
              <tr>
                <td title={help}>
                  <code>{name}</code>
                </td>
                <td class="number muted wide-only">{whole(tried)}</td>
                <td class="number muted">{whole(applied)}</td>
                <td class="number">{whole(helped)}</td>
                <td class="number">{applied > 0 ? `${(100 * rate).toFixed(1)}%` : "–"}</td>
                <td class="rate wide-only">
                  <i style={{ width: `${(100 * rate) / highest}%` }} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}

// How the champion came to be: its line of descent.
import { useMemo } from "preact/hooks";
import type { Ancestor } from "../../documents";
import { Empty, withCode } from "../../page/controls";
import { capitalised, counted, score, whole } from "../../page/words";

export function Ancestry({ ancestry, measure }: { ancestry: Ancestor[]; measure: "score" | "objective" }) {
  // A long run has thousands of rows, which moving to another generation should not touch.
  const rows = useMemo(
    () =>
      ancestry.map(({ generation, changes, states, score: value }, i) => (
        <tr>
          <td class="number muted">{whole(generation)}</td>
          <td>
            {changes.length === 0 && <span class="muted">{i === 0 ? "The founder" : "No visible change"}</span>}
            {changes.map((change) => (
              <p>{withCode(capitalised(change))}</p>
            ))}
          </td>
          <td class="number muted">{states}</td>
          <td class="number">{score(value)}</td>
        </tr>
      )),
    [ancestry],
  );
  return (
    <section class="panel" aria-label="Ancestry">
      <header>
        <h2>The champion's ancestry</h2>
        <span class="muted">{counted(ancestry.length, "chart")}, oldest first, as evolved</span>
      </header>
      <p class="muted measures">
        The {measure} is on the training episodes of the chart's first generation, before the size penalty. The curve's “best” is after it.
      </p>
      {ancestry.length === 0 ? (
        <Empty>There is no champion yet.</Empty>
      ) : (
        <div class="table" tabIndex={0}>
          <table>
            <thead>
              <tr>
                <th class="number">
                  <abbr title="Generation">Gen.</abbr>
                </th>
                <th>Step</th>
                <th class="number">States</th>
                <th class="number">Training {measure}</th>
              </tr>
            </thead>
            <tbody>{rows}</tbody>
          </table>
        </div>
      )}
    </section>
  );
}

// The champion's test score beside the baselines', each with its interval.
import type { Assessment, Run } from "../../documents";
import { Empty } from "../../page/controls";
import { Interval, Metrics, rangeOf } from "../../page/results";
import { capitalised, counted, score } from "../../page/words";
import type { Choice } from "../choice/place";
import { holderOf } from "../choice/within";

/** The CSS variable that the contender at this place is drawn in, here and on the curve. */
export const contenderColour = (place: number) => ["--series-0", "--series-1", "--series-3"][place] ?? "--faint";

/** Null where nothing is left to chance. */
const intervalOf = ({ ci95 }: Assessment) => (ci95 && ci95[0] < ci95[1] ? ci95 : null);

export function Scores({ run, choice, onChoose }: { run: Run; choice: Choice; onChoose: (role: string) => void }) {
  const holder = holderOf(run, choice);
  const rows = holder ? [...run.contenders, holder] : run.contenders;
  const tests = rows.flatMap(({ test }) => test ?? []);
  const range = rangeOf(tests);
  const chosen = rows.find(({ role }) => role === choice) ?? rows[0];
  return (
    <section class={run.roster ? "panel scores dense" : "panel scores"} aria-label="Test scores">
      <header>
        <h2>Test score</h2>
        {tests[0] && <span class="muted">{counted(tests[0].episodes, "episode")}{tests.some(intervalOf) && ", 95% interval"}</span>}
      </header>
      {run.contenders.length === 0 && <Empty>There is no champion yet.</Empty>}
      <div>
        {rows.map(({ role, label, test }, place) => (
          <button
            class="contender"
            style={{ "--colour": `var(${role === holder?.role ? "--series-2" : contenderColour(place)})` }}
            aria-pressed={role === choice}
            onClick={() => onChoose(role)}
          >
            <span class="contender-label">{capitalised(label)}</span>
            <span class="muted">{test ? intervalOf(test)?.map(score).join(" to ") : "not played"}</span>
            <b>{test && score(test.score)}</b>
            {test && <Interval test={test} range={range} />}
          </button>
        ))}
      </div>
      {chosen?.test && (run.has_objective || run.palette.metrics.length > 0) && (
        <p class="metrics">
          <span>{capitalised(chosen.label)}:</span>
          {run.has_objective && chosen.test.objective !== null && chosen.test.limits.every(({ miss }) => miss === 0) && (
            <span class="muted">
              objective <b>{score(chosen.test.objective)}</b>
            </span>
          )}
          <Metrics palette={run.palette} test={chosen.test} />
        </p>
      )}
    </section>
  );
}

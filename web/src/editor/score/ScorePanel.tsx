// The chart's score beside its last version's and the baselines', and whether the edit helped.
import { Empty } from "../../page/controls";
import { Enlarge } from "../../page/Enlarge";
import { Interval, Metrics, rangeOf } from "../../page/results";
import { capitalised, counted, score, whole } from "../../page/words";
import type { Sheet } from "../sheet";
import "./score.css";
import { type Row, type Scored, useScoring } from "./scores";

const colours: Record<string, string> = { chart: "--series-0", last: "--faint", one_state: "--series-1" };
const verdicts = { better: "Better", worse: "Worse", same: "No difference", unclear: "Cannot tell" };
const shortLabels: Record<string, string> = { one_state: "Best one-state", hand_designed: "Hand-designed" };

/** A margin that would be written as 0.000 gets more digits. */
const fine = (value: number) => (value !== 0 && value < 0.0005 ? value.toPrecision(1) : score(value));

function lead({ gain, margin, verdict }: Row, { exact }: Scored): string {
  if (verdict === "same") return exact ? "" : "in any episode";
  return `${gain < 0 ? "−" : "+"}${fine(Math.abs(gain))}${exact || margin === null ? "" : ` ± ${fine(margin)}`}`;
}

function Verdict({ scored }: { scored: Scored }) {
  const last = scored.rows.find(({ role }) => role === "last");
  if (!last) return <span class="muted">Edit the chart to compare two versions.</span>;
  const partial = last.result.episodes < scored.episodes;
  return (
    <span title="This chart's lead over the last version, episode by episode, with its 95% interval">
      <b class={`verdict-${last.verdict}`}>
        {verdicts[last.verdict]}
        {partial && " so far"}
      </b>{" "}
      {lead(last, scored)} {last.verdict !== "same" && <span class="muted">vs last</span>}
    </span>
  );
}

function Rows({ scored }: { scored: Scored }) {
  const range = rangeOf(scored.rows.map(({ result }) => result));
  return (
    <ul class="score-rows">
      {scored.rows.map((row) => {
        const { role, label, result } = row;
        return (
          <li
            key={role}
            data-role={role}
            style={{ "--colour": `var(${colours[role] ?? "--series-3"})` }}
            title={role === "chart" ? undefined : `This chart against the ${label}: ${verdicts[row.verdict].toLowerCase()} ${lead(row, scored)}`}
          >
            <span>{shortLabels[role] ?? capitalised(label)}</span>
            <Interval test={result} range={range} />
            <b>{score(result.score)}</b>
            <span class="muted">{!scored.exact && result.ci95 && `± ${score(result.ci95[1] - result.score)}`}</span>
          </li>
        );
      })}
    </ul>
  );
}

function basis({ exact, episodes, rows: [{ result }] }: Scored): string {
  if (exact) return "exact: every episode is alike";
  if (result.episodes < episodes) return `${whole(result.episodes)} of ${counted(episodes, "episode")}…`;
  return `${counted(episodes, "episode")}${result.ci95 ? ", 95% interval" : ""}`;
}

export function ScorePanel({ sheet }: { sheet: Sheet }) {
  const { text, scored, error } = useScoring(sheet.playable?.text);
  const stale = text !== sheet.text;
  return (
    <section class="panel score-panel" aria-label="Score" aria-busy={text !== sheet.playable?.text || scored?.done === false}>
      <header>
        <h2>{scored?.objective ? "Objective" : "Score"}</h2>
        {scored && (
          <span class="muted" title="Validation episodes, the same for every row. A run reports on others.">
            {basis(scored)}
          </span>
        )}
        <Enlarge />
      </header>
      {scored ? (
        <div class={stale ? "score-body stale" : "score-body"}>
          <p class="score-verdict" role="status">
            <Verdict scored={scored} />
          </p>
          <Rows scored={scored} />
          {scored.trouble && <p class="muted">No baselines: {scored.trouble}</p>}
          <p class="metrics">
            <Metrics palette={sheet.session.palette} test={scored.rows[0].result} />
          </p>
        </div>
      ) : (
        <Empty>{error ? `No score: ${error}` : sheet.playable || sheet.checkedText === null ? "Playing…" : "The score appears once the chart has no errors."}</Empty>
      )}
    </section>
  );
}

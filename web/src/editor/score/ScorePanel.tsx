// The chart's score beside the reference's and the baselines', and whether it is the better.
import { Empty } from "../../page/controls";
import { Enlarge } from "../../page/Enlarge";
import { Interval, Metrics, rangeOf } from "../../page/results";
import { capitalised, counted, score, spaced, whole } from "../../page/words";
import type { Opening } from "../files/opening";
import type { EditorModel } from "../model";
import { ReferenceLine, useReference } from "./Reference";
import "./score.css";
import { type Row, type Scored, useScoring } from "./scores";

const colours: Record<string, string> = { chart: "--series-0", last: "--faint", one_state: "--series-1" };
const verdicts = { better: "Better", worse: "Worse", same: "No difference", unclear: "Cannot tell" };
const shortLabels: Record<string, string> = { last: "Reference", one_state: "Best one-state", hand_designed: "Hand-designed" };

/** A margin that would be written as 0.000 gets more digits. */
const fine = (value: number) => (value !== 0 && value < 0.0005 ? value.toPrecision(1) : score(value));

function lead({ gain, margin, verdict, by_limits }: Row, { exact }: Scored): string {
  if (by_limits) return "by the limits";
  if (verdict === "same") return exact ? "" : "in any episode";
  return `${gain < 0 ? "−" : "+"}${fine(Math.abs(gain))}${exact || margin === null ? "" : ` ± ${fine(margin)}`}`;
}

/** A reference that provably behaves as the chart does is not played, and has the chart's figures. */
function rowsOf(scored: Scored): Row[] {
  const [chart, ...others] = scored.rows;
  return scored.last === null && !scored.last_trouble ? [chart, { ...chart, role: "last" }, ...others] : scored.rows;
}

/** Such as "− |catch rate − 0.3| − 0.1 × death rate". */
function objectiveOf({ terms, worst }: Scored): string {
  const words = terms.map(({ measure, weight, target }) => {
    const size = Math.abs(weight) === 1 ? "" : `${Math.abs(weight)} × `;
    return target === null ? `${weight < 0 ? "−" : "+"} ${size}${spaced(measure)}` : `− ${size}|${spaced(measure)} ${target < 0 ? "+" : "−"} ${Math.abs(target)}|`;
  });
  return words.join(" ").replace(/^\+ /, "") + (worst ? ", in the worst combination" : "");
}

function Verdict({ scored }: { scored: Scored }) {
  const against = rowsOf(scored).find(({ role }) => role === "last");
  if (!against) return <span class="muted">No verdict: the reference cannot be played.</span>;
  const partial = scored.last !== null && against.result.episodes < scored.episodes;
  const measure = scored.objective ? `the config's objective, ${objectiveOf(scored)}` : "the world's score";
  const penalty = scored.size_penalty !== 0 ? ` Evolution also takes off ${scored.size_penalty ?? "a little"} for each state and transition, which is left out here.` : "";
  const help = against.by_limits
    ? "Only one of the two keeps to the config's limits, and that counts for more than any score."
    : `This chart's lead over the reference in ${measure}, episode by episode, with its 95% interval.${penalty}`;
  return (
    <span title={help}>
      <b class={`verdict-${against.verdict}`}>
        {verdicts[against.verdict]}
        {partial && " so far"}
      </b>{" "}
      {against.verdict !== "same" && `${lead(against, scored)} `}
      <span class="muted">{against.verdict === "same" ? "from" : "vs"} reference</span>
    </span>
  );
}

/** A row that is not `current` keeps its place, and shows no figure. */
function Rows({ scored, current }: { scored: Scored; current: (role: string) => boolean }) {
  const rows = rowsOf(scored);
  const range = rangeOf(rows.map(({ result }) => result));
  return (
    <ul class="score-rows">
      {rows.map((row) => {
        const { role, result } = row;
        const label = shortLabels[role] ?? capitalised(row.label);
        const compared = role !== "chart" && current("chart") && current(role);
        return (
          <li
            key={role}
            data-role={role}
            style={{ "--colour": `var(${colours[role] ?? "--series-3"})` }}
            title={compared ? `This chart against ${label}: ${verdicts[row.verdict].toLowerCase()} ${lead(row, scored)}` : undefined}
          >
            <span>{label}</span>
            {current(role) ? <Interval test={result} range={range} /> : <span />}
            <b>{current(role) ? score(result.score) : "–"}</b>
            <span class="muted">{current(role) && !scored.exact && result.ci95 && `± ${score(result.ci95[1] - result.score)}`}</span>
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

export function ScorePanel({ editor, opening }: { editor: EditorModel; opening: Opening }) {
  const [reference, pin] = useReference(editor, opening);
  const scoring = useScoring(editor.playable?.text, reference.text);
  const { scored } = scoring;
  const broken = editor.checkedText === editor.text && editor.playable?.text !== editor.text;
  const ofChart = scoring.text === editor.text;
  const ofReference = scoring.reference === reference.text;
  const error = editor.outage ?? (ofChart && ofReference ? scoring.error : undefined);
  const waiting = !broken && !error && !(ofChart && ofReference);
  const instead = broken ? "No verdict: the text has an error." : error ? "No verdict." : waiting && "Playing…";
  return (
    <section class="panel score-panel" aria-label="Score" aria-busy={waiting || (!instead && scored?.done === false)}>
      <header>
        <h2>{scored?.objective ? "Objective" : "Score"}</h2>
        {scored && (
          <span class="muted" title="Validation episodes, the same for every row. A run reports on others.">
            {basis(scored)}
          </span>
        )}
        <Enlarge />
      </header>
      <div class="score-body">
        <p class="score-verdict" role="status">
          {instead || !scored ? <span class="muted">{instead}</span> : <Verdict scored={scored} />}
        </p>
        <ReferenceLine editor={editor} reference={reference} onPin={pin} />
        {scored && !error ? (
          <>
            <Rows scored={scored} current={(role) => (role === "chart" ? ofChart : role !== "last" || ofReference)} />
            {ofChart && scoring.unmoved && <p class="score-note">The last edit changed no figure.</p>}
            {scored.objective && <p class="muted score-note">Objective = {objectiveOf(scored)}</p>}
            {scored.last_trouble && <p class="muted">The reference: {scored.last_trouble}</p>}
            {scored.trouble && <p class="muted">No baselines: {scored.trouble}</p>}
            <p class="metrics">{ofChart && <Metrics palette={editor.session.palette} test={scored.rows[0].result} shares />}</p>
          </>
        ) : (
          <Empty>{error ? `No score: ${error}` : broken && "The score appears once the chart has no errors."}</Empty>
        )}
      </div>
    </section>
  );
}

// Where the chosen chart comes from, and for a generation's best, how it differs from its ancestor.
import { useState } from "preact/hooks";
import type { Difference, Run } from "../../documents";
import { withCode } from "../../page/controls";
import { capitalised, counted, score, whole } from "../../page/words";
import { placeInWords } from "../overview/Roster";
import type { Subject } from "../choice/subject";
import { holderOf } from "../choice/within";

/** More than this are a click away. */
const listLength = 4;

function originOfRole(run: Run, { choice }: Subject): string {
  const holder = holderOf(run, choice);
  if (run.roster && holder) return `It holds this cell with ${placeInWords(run.roster, holder)} in training.`;
  if (choice !== "champion" || run.champion === null) return "A baseline.";
  const rules = run.rules_since > 0 ? " by the present rules" : "";
  const caveat = run.champion < run.rules_since ? " The curve has its score from before the fork." : "";
  const source = `generation ${whole(run.champion)}, which did best on validation${rules}.${caveat}`;
  return run.finished ? `Simplified and pruned from ${source}` : `The champion so far: simplified from ${source}`;
}

function comparison({ summary }: Difference, evolved: boolean, source: string): string {
  if (summary.length > 0) return `${counted(summary.length, "change")} from ${source}.`;
  return `${evolved ? "The same as" : "It behaves just like"} ${source}.`;
}

function originOfBest({ choice, since, ancestor, difference, evolved }: Subject): string {
  const lead = since === choice ? "" : `The best since generation ${whole(since!)}. `;
  if (!ancestor || !difference) return `${lead}A founder, with no parent.`;
  return lead + comparison(difference, evolved, `its parent, born in generation ${whole(ancestor.born)}`);
}

function originOfStep({ story, history, rules_since }: Run, { ancestor, difference, evolved }: Subject, step: number): string {
  const validation = (at: number) => {
    const value = history.validation[story[at]!] ?? null;
    return value === null ? "–" : score(value);
  };
  const lead = `Step ${step + 1} of ${story.length}: ${validation(step)} on validation`;
  if (step === 0) return `${lead}, as the first champion.`;
  const acrossFork = story[step - 1]! < rules_since && story[step]! >= rules_since;
  const scores = `${lead}, after ${validation(step - 1)}${acrossFork ? " by the rules before the fork" : ""}.`;
  if (!ancestor || !difference) return `${scores} It comes from another founder than step ${step}.`;
  const source = ancestor.is_previous ? `step ${step}` : `an ancestor that it shares with step ${step}, born in generation ${whole(ancestor.born)}`;
  return `${scores} ${comparison(difference, evolved, source)}`;
}

interface ChangesProps {
  run: Run;
  subject: Subject;
  hidden: boolean;
  onHide: (hidden: boolean) => void;
}

export function Changes({ run, subject, hidden, onHide }: ChangesProps) {
  const [unfolded, setUnfolded] = useState<Subject>();
  if (subject.since === null) return <p class="changes muted">{originOfRole(run, subject)}</p>;
  const all = subject.difference?.summary ?? [];
  const folded = all.length > listLength && unfolded !== subject;
  return (
    <div class="changes">
      <header>
        <p class="muted">{subject.step === null ? originOfBest(subject) : originOfStep(run, subject, subject.step)}</p>
        <label class="push">
          <input type="checkbox" checked={!hidden} onChange={() => onHide(!hidden)} /> Show changes
        </label>
      </header>
      {!hidden && (
        <ul aria-label="Changes">
          {(folded ? all.slice(0, listLength - 1) : all).map((change) => (
            <li>{withCode(capitalised(change))}</li>
          ))}
          {all.length > listLength && (
            <li key="more" class="changes-more">
              <button aria-expanded={!folded} onClick={() => setUnfolded(folded ? subject : undefined)}>
                {folded ? `${all.length - listLength + 1} more` : "Fewer"}
              </button>
            </li>
          )}
        </ul>
      )}
    </div>
  );
}

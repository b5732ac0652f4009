// Which run this is, how it stands, and what the reader should know of it.
import type { Index, Run } from "../../documents";
import { withCode } from "../../page/controls";
import { served } from "../../page/store";
import { counted, whole } from "../../page/words";
import { Command, runCommand } from "../commands";

interface RunHeaderProps {
  runs: Index["runs"];
  run: Run;
  /** Why the server cannot be heard, while it cannot. */
  outage: string | undefined;
  onRun: (run: number) => void;
}

export function RunHeader({ runs, run, outage, onRun }: RunHeaderProps) {
  const interrupted = !run.live && !run.finished;
  const fork = `Forked after generation ${whole(run.rules_since - 1)}: scores until then are by the rules of their time, and all replays by the present ones.`;
  return (
    <>
      <header class="run-header">
        <span class="brand">evochart</span>
        <h1>{run.name}</h1>
        <span class="muted">
          {run.world} · seed {run.seed} · {counted(run.history.best.length, "generation")}
        </span>
        {run.live && <span class={outage ? "standing" : "standing live"}>{!served ? "saved while running" : outage ? "last seen running" : "running"}</span>}
        {interrupted && <span class="standing">interrupted</span>}
        <ul class="notices push">
          {[...(run.rules_since > 0 ? [fork] : []), ...run.notices].map((notice) => (
            <li>{withCode(notice)}</li>
          ))}
        </ul>
        {runs.length > 1 && (
          <select aria-label="Run" value={runs.indexOf(run)} onChange={(event) => onRun(Number(event.currentTarget.value))}>
            {runs.map(({ name }, at) => (
              <option value={at}>{name}</option>
            ))}
          </select>
        )}
      </header>
      {outage && (
        <p class="notice" role="alert">
          {outage} This page shows what it last heard, and keeps trying.
        </p>
      )}
      {interrupted && (
        <p class="notice interrupted">
          This run stopped before its end. To go on, run <Command line={runCommand(run, "resume")} />
        </p>
      )}
    </>
  );
}

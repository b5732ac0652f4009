// The commands that the page suggests. Each works as copied, in the folder where the page's own command was typed.
import { useState } from "preact/hooks";
import type { Run } from "../documents";
import type { NamedChart } from "./choice/subject";
import { holderOf } from "./choice/within";

type Subcommand = "edit" | "explain" | "replay" | "resume" | "show" | "view";

export function runCommand(run: Run, subcommand: Subcommand): string {
  const plays = subcommand !== "show" && subcommand !== "view";
  return `${run.program} ${subcommand} ${run.folder}${plays && run.external ? " --trust" : ""}`;
}

/** Null for a baseline, which no flag names. */
export function chartCommand(run: Run, subcommand: Subcommand, { choice, evolved }: NamedChart): string | null {
  const command = runCommand(run, subcommand);
  if (typeof choice === "number") return `${command} --generation ${choice}${evolved ? "" : " --simplified"}`;
  const holder = holderOf(run, choice);
  if (holder) return `${command} --cell ${holder.cell.join()}`;
  return choice === "champion" ? command : null;
}

export function Command({ line }: { line: string }) {
  const [copied, setCopied] = useState<{ line: string; outcome: string }>();
  const copy = () =>
    navigator.clipboard.writeText(line).then(
      () => setCopied({ line, outcome: "Copied" }),
      () => setCopied({ line, outcome: "Select it to copy" }),
    );
  return (
    <span class="command">
      <code>{line}</code>
      {isSecureContext && (
        <button class="button" onClick={copy}>
          {copied?.line === line ? copied.outcome : "Copy"}
        </button>
      )}
    </span>
  );
}

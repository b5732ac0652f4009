// A duel's cross-play table, and the match that is chosen in it.
import { useEffect } from "preact/hooks";
import { Empty } from "../page/controls";
import { useDocument } from "../page/store";
import { counted } from "../page/words";
import { useCell } from "./cell";
import { CrossPlay } from "./CrossPlay";
import type { Summary } from "./document";
import { Match } from "./Match";

export function Duel() {
  const { value: summary, error } = useDocument<Summary>({ path: "duel", version: 1 });
  return summary ? <Panels summary={summary} /> : <Empty>{error}</Empty>;
}

function Panels({ summary }: { summary: Summary }) {
  const [cell, open] = useCell(summary);
  useEffect(() => void (document.title = `${summary.duel} · evochart`), [summary]);
  return (
    <main>
      <header>
        <span class="brand">evochart</span>
        <h1>{summary.duel}</h1>
        <span class="muted">
          a duel of {counted(summary.rounds, "round")} · each score is of {counted(summary.episodes, "test episode")}
        </span>
      </header>
      <CrossPlay summary={summary} cell={cell} onOpen={open} />
      <Match summary={summary} cell={cell} />
    </main>
  );
}

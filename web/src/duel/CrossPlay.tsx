// One role's scores against each chart of the other, as a heat map whose cells open their match.
import { clamp } from "../diagram/geometry";
import { Switch } from "../page/controls";
import { Enlarge } from "../page/Enlarge";
import { heat, HeatScale } from "../page/heat";
import { capitalised, score } from "../page/words";
import { type Cell, finalOf } from "./cell";
import type { Side, Summary, Test } from "./document";

interface CrossPlayProps {
  summary: Summary;
  cell: Cell;
  onOpen: (cell: Cell) => void;
}

const interval = (ci95: Test["ci95"]) => (ci95 ? ` (95% interval ${ci95.map(score).join(" to ")})` : "");

const moves: Record<string, [down: number, across: number]> = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

function BestReply({ side: { cross_play, rivals, best_reply: reply } }: { side: Side }) {
  return (
    <p class="best-reply">
      A fresh best reply costs {cross_play.at(-1)?.name} <b>{score(reply.loss)}</b>
      {interval(reply.ci95)}, beyond what {rivals[0] === "script" ? "the script" : rivals[0]} does.
    </p>
  );
}

export function CrossPlay({ summary, cell, onOpen }: CrossPlayProps) {
  const side = summary.roles[cell.side]!;
  const { cross_play: rows, rivals } = side;
  const names = summary.roles.map(({ role }) => capitalised(role));
  const scores = rows.flatMap(({ tests }) => tests.map((test) => test.score));
  const range: [number, number] = [Math.min(...scores), Math.max(...scores)];
  const onKeyDown = (event: KeyboardEvent & { currentTarget: HTMLElement }) => {
    const move = moves[event.key];
    if (!move) return;
    event.preventDefault();
    const [row, rival] = [clamp(cell.row + move[0], 0, rows.length - 1), clamp(cell.rival + move[1], 0, rivals.length - 1)];
    if (row !== cell.row || rival !== cell.rival) onOpen({ ...cell, row, rival });
    event.currentTarget.querySelectorAll("button")[row * rivals.length + rival]?.focus();
  };
  return (
    <section class="panel cross-play" aria-label="Cross-play">
      <header>
        <h2>The scores of</h2>
        <Switch label="Role" choices={names} chosen={names[cell.side]!} onChoose={(name) => onOpen(finalOf(summary, names.indexOf(name)))} />
        <HeatScale range={range} />
        <Enlarge />
      </header>
      <div class="cross-play-room">
        <table onKeyDown={onKeyDown}>
          <thead>
            <tr>
              <td class="muted">against</td>
              {rivals.map((rival) => (
                <th scope="col">{rival}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ name, tests }, row) => (
              <tr>
                <th scope="row">{name}</th>
                {tests.map((test, rival) => {
                  const chosen = row === cell.row && rival === cell.rival;
                  const words = `${name} against ${rivals[rival]}: ${score(test.score)}${interval(test.ci95)}`;
                  return (
                    <td>
                      <button style={heat(test.score, range)} title={words} aria-label={words} aria-pressed={chosen} tabIndex={chosen ? 0 : -1} onClick={() => onOpen({ ...cell, row, rival })}>
                        {score(test.score)}
                      </button>
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <BestReply side={side} />
    </section>
  );
}

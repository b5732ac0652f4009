// The roster as a heat map of test scores, in which each filled cell opens its chart.
import type { Axis, Holder, Roster } from "../../documents";
import { Enlarge } from "../../page/Enlarge";
import { heat, HeatScale } from "../../page/heat";
import { counted, score, spaced } from "../../page/words";
import type { Choice } from "../choice/place";

const rounded = (value: number) => String(Number(value.toPrecision(3)));
const edge = ({ low, high, cells }: Axis, at: number) => rounded((low * (cells - at) + high * at) / cells);
const cellsOf = ({ cells }: Axis) => Array.from({ length: cells }, (_, at) => at);

export const placeInWords = ({ axes }: Roster, { place }: Holder) =>
  axes.map(({ metric }, axis) => `${spaced(metric)} ${rounded(place[axis]!)}`).join(" and ");

const steps: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** The nearest filled cell that lies that way. */
function neighbour(holders: Holder[], { cell: [x, y] }: Holder, [right, up]: [number, number]): Holder | undefined {
  const ahead = ({ cell }: Holder) => (cell[0] - x) * right + (cell[1] - y) * up;
  const aside = ({ cell }: Holder) => Math.abs((cell[0] - x) * up + (cell[1] - y) * right);
  // Left and right go to the next column that has any, so that every column is visited.
  const nearer = (a: Holder, b: Holder) =>
    right ? ahead(a) - ahead(b) || aside(a) - aside(b) : aside(a) - aside(b) || ahead(a) - ahead(b);
  return holders.filter((holder) => ahead(holder) > 0).sort(nearer)[0];
}

/** More cells than this along an axis leave no room for a number at each. */
const mostNumbered = 8;

function Edges({ axis, at, scope }: { axis: Axis; at: number; scope: "row" | "col" }) {
  const stride = Math.ceil(axis.cells / mostNumbered);
  const numbered = at % stride === 0 && at + stride <= axis.cells;
  return (
    <th scope={scope} aria-label={`${spaced(axis.metric)} ${edge(axis, at)} to ${edge(axis, at + 1)}`}>
      <span>{numbered && edge(axis, at)}</span>
      {at === axis.cells - 1 && <span>{edge(axis, at + 1)}</span>}
    </th>
  );
}

interface RosterProps {
  roster: Roster;
  choice: Choice;
  onChoose: (role: string) => void;
}

export function RosterMap({ roster, choice, onChoose }: RosterProps) {
  const { holders, axes } = roster;
  const [across, up] = axes;
  const scores = holders.map(({ test }) => test.score);
  const [least, most] = [Math.min(...scores), Math.max(...scores)];
  const byCell = new Map(holders.map((holder) => [holder.cell.join(), holder]));
  const fine = axes.some(({ cells }) => cells > mostNumbered);
  const tabStop = holders.find(({ role }) => role === choice) ?? holders[0];

  const move = (event: KeyboardEvent, from: Holder) => {
    const step = steps[event.key];
    if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const to = neighbour(holders, from, step);
    if (!to) return;
    onChoose(to.role);
    document.getElementById(to.role)?.focus();
  };
  const button = (holder: Holder) => {
    const size = counted(holder.chart.states.length, "state");
    const words = `Cell ${holder.cell.join()}: score ${score(holder.test.score)}, ${size}, ${placeInWords(roster, holder)}`;
    return (
      <button
        id={holder.role}
        style={heat(holder.test.score, [least, most])}
        title={words}
        aria-label={words}
        aria-pressed={holder.role === choice}
        tabIndex={holder === tabStop ? 0 : -1}
        onClick={() => onChoose(holder.role)}
        onKeyDown={(event) => move(event, holder)}
      >
        {!fine && <span>{score(holder.test.score)}</span>}
      </button>
    );
  };

  return (
    <section class="panel roster" aria-label="Roster">
      <header>
        <h2>Roster</h2>
        <span class="muted">
          {holders.length} of {counted(across.cells * up.cells, "cell")}
        </span>
        {holders.length > 0 && <HeatScale range={[least, most]} />}
        <Enlarge />
      </header>
      <div class="heat-frame">
        <span class="heat-y">{spaced(up.metric)}</span>
        <div class="heat-room">
          <table
            class={fine ? "heat heat-fine" : "heat"}
            role="grid"
            aria-label={`Test scores by ${spaced(across.metric)} and ${spaced(up.metric)}`}
          >
            <tbody>
              {cellsOf(up).reverse().map((y) => (
                <tr>
                  <Edges axis={up} at={y} scope="row" />
                  {cellsOf(across).map((x) => {
                    const holder = byCell.get(`${x},${y}`);
                    return holder ? <td>{button(holder)}</td> : <td aria-label="empty" />;
                  })}
                </tr>
              ))}
            </tbody>
            <tfoot>
              <tr>
                <td />
                {cellsOf(across).map((x) => (
                  <Edges axis={across} at={x} scope="col" />
                ))}
              </tr>
            </tfoot>
          </table>
        </div>
        <span class="heat-x">{spaced(across.metric)}</span>
      </div>
    </section>
  );
}

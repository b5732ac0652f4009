// The senses' values at one tick, each over a bar that shows where it lies in its range.
import { clamp } from "../diagram/geometry";
import type { Palette } from "../documents";
import { described } from "../page/words";
import type { Moment } from "./moments";

export function Senses({ names, moment, palette }: { names: string[]; moment: Moment; palette: Palette }) {
  if (names.length === 0) return null;
  const read = new Set(moment.readings.flat().map(([sense]) => sense));
  return (
    <dl class={palette.senses.every(({ whole }) => whole) ? "senses senses-whole" : "senses"} aria-label="Senses">
      {names.map((name, at) => {
        const sense = palette.senses.find((each) => each.name === name);
        const value = moment.senses[at];
        const share = sense && value !== undefined ? clamp((value - sense.low) / (sense.high - sense.low || 1), 0, 1) : 0;
        return (
          <div data-sense={name} data-fired={read.has(at) || undefined} title={sense && `${name}: ${described(sense)}`} style={{ "--share": `${100 * share}%` }}>
            <dt>{name}</dt>
            <dd>{value ?? "–"}</dd>
          </div>
        );
      })}
    </dl>
  );
}

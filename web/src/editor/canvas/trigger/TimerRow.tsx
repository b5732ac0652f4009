// The trigger menu's timer: ticks, seconds or the name of a number.
import { clamp } from "../../../diagram/geometry";
import { whole } from "../../../page/words";
import type { Parsed } from "../../api";
import { countIn } from "../../count";
import { Chip, submitting } from "./parts";

const presets = ["1", "5", "10", "20", "50"];
const mostTicks = 2_000_000_000;

export const delayRule = `Give a whole number of ticks, from 1 to ${whole(mostTicks)}, or seconds as in 1.5s, or a number's name.`;

/** In the notation; null if it cannot be a delay. Only the server can judge seconds and names. */
export const delayIn = (typed: string) => countIn(typed, mostTicks)?.toString() ?? (/\p{L}/u.test(typed) ? typed.trim() : null);

/** By a tick or by a tenth of a second. A name stays as it is. */
function stepped(typed: string, by: number): string {
  const seconds = /^\s*(\d*\.?\d+)\s*s\s*$/.exec(typed)?.[1];
  if (seconds) return `${Math.max(0.1, Number((Number(seconds) + by / 10).toPrecision(12)))}s`;
  const ticks = countIn(typed, mostTicks);
  return ticks === null && delayIn(typed) ? typed : String(clamp((ticks ?? 0) + by, 1, mostTicks));
}

interface TimerRowProps {
  chart: Parsed;
  /** The transition's own delay, if it exists already. */
  now: string | undefined;
  typed: string;
  onType: (typed: string) => void;
  onEnter: () => void;
  onPick: (delay: string) => void;
}

export function TimerRow({ chart: { parts }, now, typed, onType, onEnter, onPick }: TimerRowProps) {
  const names = parts.sliders.filter(({ named, label, in_seconds }) => named && (in_seconds || parts.transitions.some(({ delay }) => delay === label))).map(({ label }) => label);
  const stepByKey = (event: KeyboardEvent) => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    onType(stepped(typed, event.key === "ArrowUp" ? 1 : -1));
  };
  return (
    <form aria-label="Timer" onSubmit={submitting(onEnter)}>
      <h4>After</h4>
      <div class="chips">
        {[...presets, ...names].map((delay) => (
          <Chip label={delay} help={`After ${delay}${names.includes(delay) ? "" : " ticks"}`} pressed={now === undefined ? undefined : now === delay} onClick={() => onPick(delay)} />
        ))}
        <span class="stepper">
          <button type="button" aria-label="Fewer ticks" onClick={() => onType(stepped(typed, -1))}>
            −
          </button>
          <input type="text" aria-label="Ticks" title="Ticks, seconds as in 1.5s, or a number's name" spellcheck={false} value={typed} onInput={(event) => onType(event.currentTarget.value)} onKeyDown={stepByKey} />
          <button type="button" aria-label="More ticks" onClick={() => onType(stepped(typed, 1))}>
            +
          </button>
        </span>
        <button class="chip">Set</button>
      </div>
    </form>
  );
}

// What happened in an episode, as a list whose entries jump to their tick.
import { useLayoutEffect, useRef } from "preact/hooks";
import type { LogEntry } from "./moments";

interface EventLogProps {
  entries: LogEntry[];
  tick: number;
  onJump: (tick: number) => void;
}

export function EventLog({ entries, tick, onJump }: EventLogProps) {
  const list = useRef<HTMLOListElement>(null);
  const current = entries.findLastIndex((entry) => entry.tick <= tick);

  useLayoutEffect(() => {
    const log = list.current!;
    const button = log.querySelector<HTMLElement>("[aria-current=true]");
    if (!button) return;
    // scrollIntoView would move the page as well.
    const top = button.offsetTop - log.scrollTop;
    if (top < 0 || top + button.offsetHeight > log.clientHeight) {
      log.scrollTop = button.offsetTop - button.offsetHeight;
    }
    if (log.contains(document.activeElement)) button.focus({ preventScroll: true });
  }, [current, entries]);

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    const entry = entries[current + (event.key === "ArrowUp" ? -1 : 1)];
    if (entry) onJump(entry.tick);
  };

  return (
    <ol ref={list} class="event-log" aria-label="Event log" onKeyDown={onKeyDown}>
      {entries.map((entry, i) => (
        <li key={entry.tick}>
          <button
            aria-current={i === current}
            tabIndex={i === current ? 0 : -1}
            onClick={() => onJump(entry.tick)}
          >
            <span class="event-tick">{entry.tick}</span>
            <span>
              <span class="event-cause">{entry.cause}</span> {entry.effect && <b>→ {entry.effect}</b>}
              {entry.readings && <span class="event-readings">{entry.readings}</span>}
            </span>
          </button>
        </li>
      ))}
    </ol>
  );
}

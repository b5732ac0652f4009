// Locks and pause marks, which are not in the text and follow their states through its edits.
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Chart } from "../../documents";
import type { Session } from "../api";
import { recalled, useRemembering } from "../tab";
import { followed, holds, markOn } from "./renaming";

/** Until there is a chart, every mark counts as present. */
function useMarks(initial: string[], chart: Chart | null) {
  const [kept, keep] = useState(() => ({ chart, marks: initial.map((name) => markOn(chart, name)) }));
  const marks = useMemo(() => (chart && chart !== kept.chart ? followed(kept.marks, kept.chart, chart) : kept.marks), [kept, chart]);
  useLayoutEffect(() => keep({ chart, marks }), [chart]);
  const present = useMemo(() => marks.map(({ name }) => name).filter((name) => !chart || holds(chart, name)), [marks, chart]);
  const lost = marks.filter(({ name }) => !present.includes(name));
  const marksOn = (names: string[]) => names.map((name) => marks.find((mark) => mark.name === name) ?? markOn(chart, name));
  return {
    present,
    lost: lost.map(({ name }) => name),
    set: (names: string[]) => keep({ chart, marks: [...marksOn(names), ...lost] }),
    forgetLost: () => keep({ chart, marks: marksOn(present) }),
  };
}

export function useStops(session: Session, path: string, chart: Chart | null) {
  const [initial] = useState(() => recalled<string[]>("stops", session, path) ?? []);
  const stops = useMarks(initial, chart);
  useRemembering("stops", session, path, stops.present);
  return stops;
}

export interface Locks {
  /** States on the canvas that evolution must leave alone. At first they include the config's. */
  locked: string[];
  setLocked: (states: string[]) => void;
  /** Those that are not the config's, and so belong in the file's draft. */
  ownLocks: string[];
  /** Locked states that the chart lacks. One that comes back is locked again, unless it was forgotten. */
  lostLocks: string[];
  forgetLostLocks: () => void;
  /** States on the canvas that the config locks, and the user has unlocked. */
  unlocked: string[];
}

/** `drafted` are the locks that the file was opened with. */
export function useLocks(session: Session, path: string, drafted: string[], chart: Chart | null): Locks {
  const [initial] = useState(() => {
    const unlocked = recalled<string[]>("unlocked", session, path) ?? [];
    return [...new Set([...session.locked.filter((name) => !unlocked.includes(name)), ...drafted])];
  });
  const { present, lost, set, forgetLost } = useMarks(initial, chart);
  const dropped = session.locked.filter((name) => !present.includes(name) && !lost.includes(name));
  useRemembering("unlocked", session, path, dropped);
  return {
    locked: present,
    setLocked: set,
    ownLocks: present.filter((name) => !session.locked.includes(name) || drafted.includes(name)),
    lostLocks: lost,
    forgetLostLocks: forgetLost,
    unlocked: dropped.filter((name) => holds(chart, name)),
  };
}

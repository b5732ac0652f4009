// The `score` call, asked again for each playable text until its figures are whole.
import { useEffect, useRef, useState } from "preact/hooks";
import type { Assessment } from "../../documents";
import { useCurrent } from "../../page/hooks";
import { messageOf } from "../../page/words";
import { call, retryMilliseconds } from "../api";

export interface Row {
  /** "chart", "last" for the reference, or a baseline's as in the viewer. */
  role: string;
  label: string;
  result: Assessment;
  /** The mean of the chart's lead over this row, episode by episode, and half its 95% interval. */
  gain: number;
  margin: number | null;
  /** Of the chart, against this row. "same" if no episode told them apart. */
  verdict: "better" | "worse" | "same" | "unclear";
  /** Whether just one of the two keeps to the objective's limits, which then decides the verdict. */
  by_limits: boolean;
}

/** `score {text, earlier}` plays for a moment, and the next call goes on from there. */
export interface Scored {
  done: boolean;
  /** How many there will be in the end. */
  episodes: number;
  /** The place in `earlier` of the first text that may behave otherwise. The page gives only the reference. */
  last: number | null;
  /** Why that text cannot be played. */
  last_trouble: string | null;
  /** Whether the world is deterministic. */
  exact: boolean;
  /** Whether scores are values of the config's objective. */
  objective: boolean;
  /** Whether a chart has the value of its worst combination of [vary]. */
  worst: boolean;
  /** Each adds its weight times the measure's mean; with a target, it takes away its weight times the distance. */
  terms: { measure: string; weight: number; target: number | null }[];
  /** What evolution takes off for each state and transition, and these scores do not. Null if a run works it out. */
  size_penalty: number | null;
  /** Why there are no baselines. */
  trouble: string | null;
  /** The chart, the earlier text if it has a place, and the baselines once they are ready. */
  rows: [Row, ...Row[]];
}

export interface Scoring {
  /** The texts that the rest is about. */
  text?: string;
  reference?: string;
  scored?: Scored;
  error?: string;
  /** Whether the edit that led to this text left every figure as it was. */
  unmoved?: boolean;
}

// So that the halves of a word being typed are not each played.
const pauseMilliseconds = 200;

const figuresOf = ({ rows: [{ result }] }: Scored) => JSON.stringify(result);

/** After any failure it asks again now and then, since a server or a world may recover. */
export function useScoring(text: string | undefined, reference: string): Scoring {
  const [scoring, setScoring] = useState<Scoring>({});
  const latest = useCurrent(scoring);
  // One call at a time, and a text that was overtaken while it waited is never sent.
  const turn = useRef(Promise.resolve());
  useEffect(() => {
    if (text === undefined) return;
    const before = latest.current;
    let wanted = true;
    const advance = async () => {
      if (!wanted) return;
      try {
        const scored = await call<Scored>("score", { text, earlier: [reference] });
        if (!wanted) return;
        const unmoved = before.text !== text && before.scored !== undefined && figuresOf(before.scored) === figuresOf(scored);
        setScoring({ text, reference, scored, unmoved });
        if (!scored.done) ask();
        else if (scored.trouble || scored.last_trouble) timer = setTimeout(ask, retryMilliseconds);
      } catch (error) {
        if (!wanted) return;
        setScoring({ text, reference, error: messageOf(error) });
        timer = setTimeout(ask, retryMilliseconds);
      }
    };
    const ask = () => void (turn.current = turn.current.then(advance));
    let timer = setTimeout(ask, before.text === undefined || before.text === text ? 0 : pauseMilliseconds);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [text, reference]);
  return scoring;
}

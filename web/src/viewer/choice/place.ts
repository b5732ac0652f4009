// What the reader has chosen. It is kept in the URL, so that it can be shared, reloaded and gone back to.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useCurrent } from "../../page/hooks";

/** A generation's best chart, or a contender or a cell's holder by its role. */
export type Choice = number | string;

export const forms = ["Diagram", "Tree", "Text"] as const;
export type Form = (typeof forms)[number];

export const measures = ["best", "mean", "validation"] as const;
export type Measure = (typeof measures)[number];

export interface Place {
  /** Infinity if the address gives something other than a number. */
  run: number;
  choice: Choice;
  /** The chart to compare with. */
  rival: Choice | null;
  episode: number | null;
  /** Whose chart is lit, where several play. */
  agent: number;
  /** Whether the chosen generation is shown as a step of the story. */
  story: boolean;
  /** Whether a generation's chart is shown as it evolved, and not simplified. */
  evolved: boolean;
  form: Form;
  changesHidden: boolean;
  /** Whether the chart's explanation is shown. If null, it is for a champion that has one stored. */
  why: boolean | null;
  /** What the curves of several runs show. */
  measure: Measure;
}

/** `continuing` is for the later parts of one gesture, such as a drag, which Back undoes as a whole. */
export type Go = (changes: Partial<Place>, continuing?: boolean) => void;

const numberIn = (text: string | null) => (/^\d+$/.test(text ?? "") ? Number(text) : null);

// What cannot be read becomes a role that no run has, so that the page tells of it.
function choiceIn(keys: URLSearchParams): Choice {
  const [generation, cell] = [keys.get("generation"), keys.get("cell")];
  if (generation !== null) return numberIn(generation.trim()) ?? `generation ${generation}`;
  if (cell === null) return keys.get("chart") ?? "champion";
  const [, x, y] = /^\s*(\d+)\s*,\s*(\d+)\s*$/.exec(cell) ?? [];
  return x && y ? `cell-${Number(x)}-${Number(y)}` : `cell ${cell}`;
}

function placeIn(hash: string): Place {
  const keys = new URLSearchParams(hash.slice(1));
  return {
    run: numberIn(keys.get("run") ?? "0") ?? Infinity,
    choice: choiceIn(keys),
    rival: numberIn(keys.get("compare")) ?? keys.get("compare"),
    episode: numberIn(keys.get("episode")),
    agent: numberIn(keys.get("agent")) ?? 0,
    story: keys.has("story"),
    evolved: keys.has("evolved"),
    form: forms.find((form) => form.toLowerCase() === keys.get("form")) ?? "Diagram",
    changesHidden: keys.get("changes") === "hidden",
    why: keys.has("why") ? keys.get("why") !== "hidden" : null,
    measure: measures.find((measure) => measure === keys.get("measure")) ?? "best",
  };
}

function hashOf({ run, choice, rival, episode, agent, story, evolved, form, changesHidden, why, measure }: Place): string {
  const keys = new URLSearchParams();
  if (run > 0) keys.set("run", String(run));
  if (typeof choice === "number") keys.set("generation", String(choice));
  else if (choice.startsWith("cell-")) keys.set("cell", choice.split("-").slice(1).join());
  else if (choice !== "champion") keys.set("chart", choice);
  if (story) keys.set("story", "");
  if (evolved) keys.set("evolved", "");
  if (rival !== null) keys.set("compare", String(rival));
  if (episode !== null) keys.set("episode", String(episode));
  if (agent > 0) keys.set("agent", String(agent));
  if (form !== "Diagram") keys.set("form", form.toLowerCase());
  if (changesHidden) keys.set("changes", "hidden");
  if (why !== null) keys.set("why", why ? "" : "hidden");
  if (measure !== "best") keys.set("measure", measure);
  return `#${keys}`.replace("%2C", ",").replaceAll(/=(?=&|$)/g, "");
}

// Safari allows 100 changes of address in 30 seconds, which dragging a slider would pass.
const burst = 40;
const restMilliseconds = 500;

export function usePlace(): [Place, Go] {
  const [place, setPlace] = useState(() => placeIn(location.hash));
  const current = useCurrent(place);
  const writes = useRef({ times: [] as number[], timer: 0, needsEntry: false }).current;
  useLayoutEffect(() => {
    const follow = () => {
      clearTimeout(writes.timer);
      writes.needsEntry = false;
      setPlace(placeIn(location.hash));
    };
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);

  const go: Go = (changes, continuing = false) => {
    const next = { ...current.current, ...changes };
    if (!continuing) writes.needsEntry = true;
    if (hashOf(next) === hashOf(current.current)) return;
    setPlace((current.current = next));
    const write = () => {
      writes.times.push(Date.now());
      history[writes.needsEntry ? "pushState" : "replaceState"](null, "", hashOf(next));
      writes.needsEntry = false;
    };
    clearTimeout(writes.timer);
    writes.times = writes.times.filter((time) => time > Date.now() - 30_000);
    if (writes.times.length < burst) write();
    else writes.timer = window.setTimeout(write, restMilliseconds);
  };
  return [place, go];
}

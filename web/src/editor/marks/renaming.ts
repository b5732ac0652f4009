// Follows marked states from one version of a chart to the next, in which they may have other names.
// A text tells nothing of how it was edited, so a renamed state is known by its likeness to the old.
import type { Chart } from "../../documents";

type Outline = Pick<Chart, "states" | "transitions">;

/** A state, apart from its name. */
interface Traits {
  /** What it does and what it reacts to. */
  content: string[];
  /** Its parent, its place in the text, and what leads to it. */
  setting: string[];
}

export interface Mark {
  name: string;
  /** The names that its state has had, to which an undo may return. */
  former: string[];
  /** From when its state was last seen. */
  traits: Traits | null;
}

const indexIn = (chart: Outline | null, name: string) => chart?.states.findIndex((state) => state.name === name) ?? -1;

export const holds = (chart: Outline | null, name: string) => indexIn(chart, name) >= 0;

function traitsOf({ states, transitions }: Outline, at: number): Traits {
  const { kind, lines, parent } = states[at]!;
  const own = transitions.filter(({ source }) => source === at);
  const incoming = transitions.filter(({ source, targets }) => source !== at && targets.includes(at));
  const [reactions, causes] = [own, incoming].map((some) => some.map(({ label }) => `[${label}]`).join());
  return {
    content: [[...(kind === "normal" ? [] : [kind]), ...lines].join("\n"), reactions!],
    setting: [states[parent]?.name ?? "", String(at), causes!],
  };
}

export function markOn(chart: Outline | null, name: string, former: string[] = []): Mark {
  return { name, former, traits: chart && holds(chart, name) ? traitsOf(chart, indexIn(chart, name)) : null };
}

const shared = (one: string[], other: string[]) => one.filter((trait, at) => trait === other[at]).length;

/** 0 unless it has all of the old content, or the old state has only just gone and differs in a single trait. */
function likeness(old: Traits, now: Traits, justGone: boolean): number {
  const content = shared(old.content, now.content);
  const all = content + shared(old.setting, now.setting);
  const sameContent = content === old.content.length && old.content.some(Boolean);
  return sameContent || (justGone && all >= old.content.length + old.setting.length - 1) ? all : 0;
}

/** A mark whose state is gone stays as it was, so that an undo brings it back. */
export function followed(marks: Mark[], before: Outline | null, after: Outline): Mark[] {
  if (marks.length === 0) return marks;
  const known = new Set([...(before ?? after).states, ...marks].map(({ name }) => name));
  const newcomers = new Set(after.states.map(({ name }) => name).filter((name) => !known.has(name)));
  const successor = ({ name, former, traits }: Mark): string | undefined => {
    const ranked = [...newcomers].map((newcomer) => ({
      newcomer,
      rank: traits ? likeness(traits, traitsOf(after, indexIn(after, newcomer)), holds(before, name)) : 0,
    }));
    return ranked.filter(({ rank }) => rank > 0).sort((a, b) => b.rank - a.rank)[0]?.newcomer ?? former.find((old) => newcomers.has(old));
  };
  return marks.map((mark) => {
    if (holds(after, mark.name)) return markOn(after, mark.name, mark.former);
    const name = successor(mark);
    if (name === undefined) return mark;
    newcomers.delete(name);
    return markOn(after, name, [mark.name, ...mark.former.filter((old) => old !== name)]);
  });
}

/** What a state is called in the later chart, if it is there. */
export function nameIn(after: Outline, before: Outline, name: string): string | undefined {
  if (holds(after, name)) return name;
  return followed([markOn(before, name)], before, after).find((mark) => holds(after, mark.name))?.name;
}

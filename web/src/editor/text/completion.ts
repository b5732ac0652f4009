// Offers the words that may come next in the text: the world's, the chart's own, and the notation's.
import { autocompletion, type CompletionSource } from "@codemirror/autocomplete";
import type { Palette, Quantity } from "../../documents";
import { described } from "../../page/words";
import type { Parsed } from "../api";

interface Offer {
  name: string;
  help?: string;
}

const openings: Offer[] = [
  { name: "when", help: "A rule that is tried on every tick: when health < 2 >> Flee" },
  { name: "after", help: "A timer: after 20, after 1.5s, or a number's name" },
  { name: "do", help: "What the state keeps doing" },
  { name: "number", help: "A named number, which gets a slider: number reach = 4 in 1..8" },
  { name: "sense", help: "Declares senses. The world's own need no declaring." },
  { name: "tick", help: "The length of a tick, for delays in seconds: tick 0.1s" },
];

const withRange = (quantity: Quantity): Offer => ({ name: quantity.name, help: described(quantity) });

/** `before` is the line up to the word that is being typed. */
export function offersAfter(before: string, palette: Palette, chart: Parsed | null): Offer[] {
  if (!/^\s*-/.test(before) || before.includes("#")) return [];
  const item = before.replace(/^\s*-\s*/, "");
  const activities = palette.channels.flatMap((channel) => channel.activities);
  const senses = palette.senses.map(withRange);
  const numbers = chart?.parts.sliders.filter(({ named }) => named).map(({ label }) => ({ name: label })) ?? [];
  const [, doing, given = ""] = /^do\b.*?(\w+)\(([^)]*)$/.exec(item) ?? [];
  if (item === "") return [...palette.events, ...openings];
  if (item.includes(">>")) return chart?.states ?? [];
  if (/^(number|tick)\s/.test(item)) return [];
  if (/^sense\s/.test(item)) return senses;
  if (/\bafter\s+$/.test(item) || /=\s*$/.test(given)) return numbers;
  if (doing) return activities.find(({ name }) => name === doing)?.arguments.map(withRange) ?? [];
  if (/^do\s+\S.*\son\s+$/.test(item)) return palette.channels;
  if (/^do\s+$/.test(item)) return activities;
  if (/\[[^\]]*$|^when\s[^/]*$/.test(item)) return [...palette.guards, ...senses, ...numbers];
  if (item.includes("/")) return palette.actions;
  return /,\s*$/.test(item) ? palette.events : [];
}

export function completion(palette: Palette, chart: () => Parsed | null) {
  const complete: CompletionSource = (context) => {
    const typed = context.matchBefore(/[\w.]+/);
    if (typed ? /^[\d.]/.test(typed.text) : !context.explicit) return null;
    const from = typed?.from ?? context.pos;
    const before = context.state.sliceDoc(context.state.doc.lineAt(from).from, from);
    const offers = offersAfter(before, palette, chart()).filter(({ name }) => /^[\p{L}\p{N}_.]+$/u.test(name));
    // A name that is whole already needs no menu, which would take the next Enter.
    if (offers.some(({ name }) => name === typed?.text)) return null;
    return { from, options: offers.map(({ name, help }) => ({ label: name, ...(help && { info: help }) })) };
  };
  return autocompletion({ override: [complete], icons: false });
}

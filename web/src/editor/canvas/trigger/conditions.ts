// Builds a condition's text from parts that are joined by &&.
import type { Quantity } from "../../../documents";
import { middleOf } from "../../numbers/scale";

export const comparisonOf = (spelling: string, sense: Quantity) => `${spelling} < ${middleOf(sense)}`;

/** A condition with alternatives is one part, in brackets. */
export function partsOf(condition: string): string[] {
  if (/\|\||\bor\b/.test(condition.replace(/\([^()]*\)/g, ""))) return [`(${condition.trim()})`];
  const parts = [""];
  let depth = 0;
  for (const piece of condition.split(/(&&|[()])/)) {
    depth += Number(piece === "(") - Number(piece === ")");
    if (piece === "&&" && depth === 0) parts.push("");
    else parts[parts.length - 1] += piece;
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}

/** Adds the guard, or turns it into its opposite, or takes that away. */
export function withGuardTurned(condition: string, guard: string): string {
  const parts = partsOf(condition);
  if (!parts.includes(guard) && !parts.includes(`!${guard}`)) return [...parts, guard].join(" && ");
  return parts.flatMap((part) => (part === guard ? [`!${guard}`] : part === `!${guard}` ? [] : [part])).join(" && ");
}

// Reads a number of generations or ticks as people type it.

const mostGenerations = 1_000_000_000;
const grouped = /^\+?\d{1,3}([,_'\s])\d{3}(\1\d{3})*$/;
const plain = /^\+?\d+(\.\d*)?(e[+-]?\d+)?$/i;
/** A thousand in some countries, and one in others. */
const ambiguous = /^\+?\d{1,3}\.\d{3}$/;

export const countRule = "Give the generations as a whole number from 1 to 1,000,000,000, such as 300, 1,500 or 1e4.";

/** Null unless it is plainly a whole number from 1 to `most`. */
export function countIn(typed: string, most = mostGenerations): number | null {
  const text = typed.normalize("NFKC").trim();
  const count = grouped.test(text) ? Number(text.replace(/\D/g, "")) : plain.test(text) && !ambiguous.test(text) ? Number(text) : NaN;
  return Number.isInteger(count) && count >= 1 && count <= most ? count : null;
}

// The round values that a slider stops at.
import { clamp } from "../../diagram/geometry";
import type { Quantity } from "../../documents";

export type Range = Pick<Quantity, "low" | "high" | "whole">;

const mostNotches = 250;

/** Notches are numbered from 0 at the value 0. The ends of the range can be reached even if they are not round. */
export function scaleOf({ low, high, whole }: Range) {
  const step = Math.max(10 ** Math.ceil(Math.log10((high - low || 1) / mostNotches)), whole ? 1 : 0);
  const tidy = (value: number) => Number(value.toPrecision(15));
  const [least, most] = whole ? [Math.ceil(low), Math.floor(high)] : [low, high];
  return {
    first: Math.floor(tidy(least / step)),
    last: Math.ceil(tidy(most / step)),
    notchOf: (value: number) => Math.round(value / step),
    valueAt: (notch: number) => clamp(tidy(notch * step), least, most),
  };
}

export function middleOf(range: Range): number {
  const { notchOf, valueAt } = scaleOf(range);
  return valueAt(notchOf((range.low + range.high) / 2));
}

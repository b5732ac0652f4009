// Numbers, names and errors as the pages write them.
import type { Chart, Quantity } from "../documents";

export const score = (value: number) => value.toFixed(3).replace(/^-(?=0\.0+$)/, "").replace("-", "−");

export const whole = (value: number) => value.toLocaleString("en");

export const rangeOf = ({ low, high }: Pick<Quantity, "low" | "high">) => `${low}..${high}`;

export const described = (quantity: Quantity) => `${quantity.help.replace(/[^.]$/, "$&.")} ${quantity.whole ? "Whole, from" : "From"} ${quantity.low} to ${quantity.high}.`.trim();

export const counted = (count: number, thing: string) => `${whole(count)} ${thing}${count === 1 ? "" : "s"}`;

export const spaced = (name: string) => name.replaceAll("_", " ");

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export const sizeOf = ({ states, transitions }: Chart) => `${counted(states.length, "state")} · ${counted(transitions.length, "transition")}`;

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

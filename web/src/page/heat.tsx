// The colours of a heat map of scores, and their legend.
import "./heat.css";
import { score } from "./words";

type Range = [least: number, most: number];

/** Lightness falls as the score rises, so the order needs no colour vision. The same in both themes. */
export function heat(value: number, [least, most]: Range) {
  const share = (value - least) / (most - least || 1);
  const lightness = 90 - 66 * share;
  return { backgroundColor: `hsl(${190 + 35 * share} 65% ${lightness}%)`, color: lightness > 51 ? "#000" : "#fff" };
}

export function HeatScale({ range: [least, most] }: { range: Range }) {
  const shades = [0, 0.25, 0.5, 0.75, 1].map((share) => heat(share, [0, 1]).backgroundColor);
  return (
    <span class="heat-scale push">
      test score {score(least)} <i style={{ background: `linear-gradient(to right, ${shades.join()})` }} /> {score(most)}
    </span>
  );
}

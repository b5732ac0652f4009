// Draws a layout in SVG, with what changed, what ran and what is active.
import { arrowPaths } from "../geometry";
import type { Arrow, Layout, PlacedBox } from "../layout/layout";
import { labelPadding } from "../layout/level";
import { type Change, type ChartProps, classes, colourOfLine, coloursOf, signs, withAncestors } from "../props";
import { bodyOf, type Box, hasSymbol, headerOf, inset, type Row, rowIndent, symbolSize, titleHeight } from "../scene";
import { lineHeight, textWidth, titleWidth } from "../text";

type Shading = ChartProps & { lit: Set<number> };

function Badge({ change, x, y, radius }: { change: Change; x: number; y: number; radius: number }) {
  return (
    <g class="sc-badge">
      <circle cx={x} cy={y} r={radius} />
      <text x={x} y={y + radius * 0.6} font-size={radius * 1.75}>
        {signs[change]}
      </text>
    </g>
  );
}

function Rows({ rows, x, y, shading }: { rows: Row[]; x: number; y: number; shading: Shading }) {
  const drawn = rows.map((row, at) => {
    const middle = y + (at + 0.5) * lineHeight;
    const count = shading.usage?.transitions[row.transition];
    const lit = shading.fired?.includes(row.transition);
    const colour = row.transition < 0 && row.starts && colourOfLine(row.starts, shading.palette);
    const first = row.transition >= 0 && row.starts !== null;
    return (
      <g
        class={classes("sc-line", row.change && `sc-${row.change}`, count === 0 && "sc-unused", lit && "sc-lit")}
        data-transition={first ? row.transition : undefined}
        data-fired={first && lit ? "true" : undefined}
      >
        {count !== undefined && <title>{`Times fired: ${count}`}</title>}
        {row.change && row.starts !== null && <Badge change={row.change} x={x + 5.5} y={middle} radius={5.5} />}
        {colour && <circle cx={x + 4.5} cy={middle + 0.5} r={4} fill={colour} />}
        <text x={x + rowIndent(row)} y={middle + 4} textLength={textWidth(row.text)} lengthAdjust="spacingAndGlyphs">
          {row.text}
        </text>
      </g>
    );
  });
  return <>{drawn}</>;
}

function KindSymbol({ kind }: Pick<Box, "kind">) {
  const [x, y] = [inset + 8, 14.5];
  return (
    <g class="sc-symbol">
      <circle class="sc-ring" cx={x} cy={y} r={9.5} />
      {kind === "final" ? (
        <circle cx={x} cy={y} r={6} />
      ) : (
        <text x={x} y={y + 4}>
          {kind === "history" ? "H" : "H*"}
        </text>
      )}
    </g>
  );
}

function StateBox({ placed, shading }: { placed: PlacedBox; shading: Shading }) {
  const { box, x, y, width, height } = placed;
  const state = shading.chart.states[box.state];
  const lit = shading.lit.has(box.state);
  const [colour] = state ? coloursOf(state, shading.palette) : [];
  const leaf = box.children.length === 0;
  const shape = { width, height, rx: leaf ? 8 : 11 };
  const unused = shading.usage?.states[box.state] === 0;
  const top = headerOf(box).height;
  return (
    <g
      class={classes("sc-state", leaf && "sc-leaf", box.change && `sc-${box.change}`, unused && "sc-unused", lit && "sc-lit")}
      style={{ transform: `translate(${x}px, ${y}px)` }}
      data-state={state ? box.name : undefined}
      data-removed={state ? undefined : box.name}
      data-active={lit ? "true" : undefined}
    >
      <title>{[box.name, box.change, unused && "never ran"].filter(Boolean).join(", ")}</title>
      <rect class="sc-halo" {...shape} />
      <rect class="sc-body" {...shape} />
      {colour && !unused && <rect class="sc-tint" {...shape} fill={colour} />}
      <rect class="sc-border" {...shape} />
      {box.kind === "parallel" && !leaf && <path class="sc-rule" d={`M0 ${top}H${width}`} />}
      {placed.dividers.map(([from, to]) => (
        <path class="sc-divider" d={`M${from.x - x} ${from.y - y}L${to.x - x} ${to.y - y}`} />
      ))}
      {hasSymbol(box) && <KindSymbol kind={box.kind} />}
      <text
        class="sc-name"
        x={inset + (hasSymbol(box) ? symbolSize + 2 : 0)}
        y={19}
        textLength={titleWidth(box.name)}
        lengthAdjust="spacingAndGlyphs"
      >
        {box.name}
      </text>
      <Rows rows={bodyOf(box)} x={inset} y={titleHeight} shading={shading} />
      {box.change && <Badge change={box.change} x={width - 2} y={2} radius={8} />}
    </g>
  );
}

function timesFired({ link }: Arrow, { usage }: Shading): number | null {
  if (!usage || link.entries.every((entry) => entry.transition < 0)) return null;
  return link.entries.reduce((sum, entry) => sum + (usage.transitions[entry.transition] ?? 0), 0);
}

function isLit({ link }: Arrow, { fired }: Shading): boolean {
  return link.entries.some((entry) => fired?.includes(entry.transition));
}

function ArrowLine({ arrow, busiest, shading }: { arrow: Arrow; busiest: number; shading: Shading }) {
  const { entries } = arrow.link;
  const count = timesFired(arrow, shading);
  const lit = isLit(arrow, shading);
  // An arrow that stands for several transitions is marked only if all of them are.
  const change = entries.every((entry) => entry.change === entries[0]?.change) && entries[0]?.change;
  const weight = Math.max(lit ? 2.6 : change ? 1.6 : 1.2, 1.2 + 1.8 * Math.sqrt((count ?? 0) / busiest));
  const { shaft, head } = arrowPaths(arrow.points, 6 + weight);
  return (
    <g class={classes("sc-arrow", change && `sc-${change}`, count === 0 && "sc-unused", lit && "sc-lit")}>
      <path class="sc-shaft" d={shaft} stroke-width={weight} />
      <path class="sc-head" d={head} />
    </g>
  );
}

export function Picture({ layout, ...props }: ChartProps & { layout: Layout }) {
  const shading = { ...props, lit: withAncestors(props.chart, props.active) };
  const busiest = Math.max(1, ...layout.arrows.map((arrow) => timesFired(arrow, shading) ?? 0));
  const isPoint = ({ box }: PlacedBox) => box.kind === "dot" || box.kind === "fork";
  // An arrow that is drawn anew gets a new key, and so fades in once the boxes have moved.
  const keyOf = (arrow: Arrow) => arrow.link.id + JSON.stringify(arrow.points);
  return (
    <>
      <g>
        {layout.boxes.map((placed) => !isPoint(placed) && <StateBox key={placed.box.id} placed={placed} shading={shading} />)}
      </g>
      <g>
        {layout.arrows.map((arrow) => (
          <ArrowLine key={keyOf(arrow)} arrow={arrow} busiest={busiest} shading={shading} />
        ))}
      </g>
      <g>
        {layout.boxes.filter(isPoint).map(({ box, x, y, width, height }) => (
          <rect key={`${box.id} ${x} ${y}`} class="sc-point" {...{ x, y, width, height }} rx={box.kind === "dot" ? 5 : 1} />
        ))}
      </g>
      <g>
        {layout.arrows.map((arrow) => {
          if (!arrow.label) return null;
          const { x, y, width, height, rows } = arrow.label;
          return (
            <g key={keyOf(arrow)} class={classes("sc-label", isLit(arrow, shading) && "sc-lit")}>
              <rect {...{ x, y, width, height }} rx={4} />
              <Rows rows={rows} x={x + labelPadding.x} y={y + labelPadding.y} shading={shading} />
            </g>
          );
        })}
      </g>
    </>
  );
}

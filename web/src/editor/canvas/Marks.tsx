// What is drawn over the picture: the selection, problems, locks, pauses and timers.
import type { ComponentChild } from "preact";
import { arrowPaths, grown, type Rect } from "../../diagram/geometry";
import type { Layout, PlacedBox } from "../../diagram/layout/layout";
import { classes } from "../../diagram/props";
import { textWidth } from "../../diagram/text";
import type { Problem } from "../api";
import type { Highlights } from "../highlights";
import type { CanvasModel } from "./model";
import { arrowsOf, labelOf, statesOf } from "./picking";

const exclamation = "M-.9-4.2h1.8v5.2h-1.8zM-.9 2.3h1.8v1.8h-1.8z";
const glyphs = {
  error: exclamation,
  warning: exclamation,
  lock: "M-3.5-1h7v5h-7zM-2.6-1v-1.2a2.6 2.6 0 0 1 5.2 0V-1H1.4v-1.2a1.4 1.4 0 0 0-2.8 0V-1z",
  stop: "M-3-3.5h2.2v7H-3zM.8-3.5H3v7H.8z",
};

interface Sign {
  kind: keyof typeof glyphs;
  help: string;
}

function Badge({ kind, help, x, y }: Sign & { x: number; y: number }) {
  return (
    <g class={`mark-badge mark-${kind}`} transform={`translate(${x} ${y})`}>
      <title>{help}</title>
      {kind === "warning" ? <path d="M0-9.5 9 6.5H-9z" /> : <circle r={7.5} />}
      <path class="mark-glyph" d={glyphs[kind]} />
    </g>
  );
}

function signOf(problems: Problem[]): Sign | null {
  if (problems.length === 0) return null;
  return { kind: problems.some(({ severity }) => severity === "error") ? "error" : "warning", help: problems.map(({ message }) => message).join("\n") };
}

/** It sits on the lower border, and empties as the time runs out. */
function Timer({ after, remaining, right, y }: Highlights["timers"][number] & { right: number; y: number }) {
  const width = textWidth(String(after), 10) + 20;
  return (
    <g class="mark-timer" transform={`translate(${right - width} ${y})`}>
      <rect y={-7} width={width} height={14} rx={7} />
      <circle cx={7.5} r={2.4} pathLength={after} stroke-dasharray={`${remaining} ${after}`} transform="rotate(-90 7.5 0)" />
      <text x={width - 4.5} y={3.6}>
        {remaining}
      </text>
    </g>
  );
}

interface MarksProps {
  canvas: CanvasModel;
  layout: Layout;
  problems: Problem[];
  timers: Highlights["timers"];
}

function StateMarks({ placed, canvas, problems, timers }: MarksProps & { placed: PlacedBox }) {
  const { box, x, y, width, height } = placed;
  const { selection, locked, stops } = canvas.editor;
  const problem = signOf(problems.filter(({ state, transition }) => state === box.name && transition === null));
  const signs: Sign[] = [
    ...(problem ? [problem] : []),
    ...(locked.includes(box.name) ? [{ kind: "lock" as const, help: "Locked against evolution and mutation" }] : []),
    ...(stops.includes(box.name) ? [{ kind: "stop" as const, help: "The episode pauses on entering" }] : []),
  ];
  const ring = (name: string, by: number) => <rect class={name} {...grown({ x: 0, y: 0, width, height }, by)} rx={(box.children.length > 0 ? 11 : 8) + by} />;
  const carried = canvas.drag?.dragged ?? canvas.aimed;
  const chosen = selection.states.includes(box.name);
  return (
    <g class="mark-state" style={{ transform: `translate(${x}px, ${y}px)` }} data-marked={box.name} data-chosen={chosen || undefined}>
      {carried?.kind === "states" && carried.states.includes(box.name) && ring("mark-lifted", 1)}
      {problem && ring(`mark-outline mark-${problem.kind}`, 0)}
      {chosen && ring("mark-chosen", 3.5)}
      {canvas.drop?.targets.includes(box.name) ? ring("mark-target", 1) : canvas.strayCursor === box.name && ring("mark-cursor", 6.5)}
      {signs.map((sign, at) => (
        <Badge {...sign} x={width - (box.change ? 20 : 12) - 17 * at} y={-1} />
      ))}
      {timers
        .filter(({ state }) => state === box.name)
        .map((timer, at) => (
          <Timer {...timer} right={width - 6 - 40 * at} y={height + 3} />
        ))}
    </g>
  );
}

export function TransitionGlow({ layout, transition, name }: { layout: Layout; transition: number | null; name: string }) {
  const label = labelOf(layout, transition);
  return (
    <g class={classes("mark-transition", name)}>
      {arrowsOf(layout, transition).map(({ points }) => {
        const { shaft, head } = arrowPaths(points, 7);
        return <path d={shaft + head} />;
      })}
      {label && <rect {...grown(label, 2.5)} rx={6} />}
    </g>
  );
}

/** Under the picture, so that labels stay legible. */
export function Glows({ canvas, layout, problems }: Omit<MarksProps, "timers">) {
  return (
    <>
      {problems.map(({ transition, severity }) => transition !== null && <TransitionGlow {...{ layout, transition }} name={`mark-${severity}`} />)}
      <TransitionGlow layout={layout} transition={canvas.editor.selection.transition} name="mark-picked" />
    </>
  );
}

export function Marks(props: MarksProps) {
  const { canvas, layout, problems } = props;
  const troubled = [...new Set(problems.flatMap(({ transition }) => transition ?? []))];
  const onLabel = (transition: number | null, draw: (label: Rect) => ComponentChild) => {
    const label = transition === null || canvas.pending ? null : labelOf(layout, transition);
    return label && draw(label);
  };
  return (
    <g class="marks">
      {statesOf(layout).map((placed) => (
        <StateMarks key={placed.box.id} placed={placed} {...props} />
      ))}
      {onLabel(canvas.editor.selection.transition, (label) => <rect class="mark-chosen" {...grown(label, 1)} rx={4} />)}
      {troubled.map((at) => onLabel(at, ({ x, y, width }) => <Badge {...signOf(problems.filter(({ transition }) => transition === at))!} x={x + width + 5} y={y - 1} />))}
    </g>
  );
}

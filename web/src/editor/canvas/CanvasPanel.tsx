// The chart as a diagram to draw on, between its palette and its inspector.
import { useRef } from "preact/hooks";
import { ZoomButtons } from "../../diagram/Diagram";
import type { Point } from "../../diagram/geometry";
import { Legend } from "../../diagram/drawing/Legend";
import { PanButtons } from "../../diagram/viewport/PanButtons";
import { Empty } from "../../page/controls";
import { Enlarge } from "../../page/Enlarge";
import { useKeys, useModeKeys } from "../../page/hooks";
import type { Parsed, Problem } from "../api";
import type { Highlights } from "../highlights";
import type { EditorModel } from "../model";
import "./canvas.css";
import { type Commands, commandsOf } from "./commands";
import { CommandButton } from "./fields";
import { Inspector } from "./Inspector";
import { actionOf, aimingKeys } from "./keyboard";
import { KeyList } from "./KeyList";
import { keyName } from "./keyNames";
import { type CanvasModel, useCanvasModel } from "./model";
import { MutateMenu, type Mutating, MutationNote, useMutating } from "./Mutate";
import { PaletteBar, PieceFace } from "./PaletteBar";
import { isBroken, nameOf, placedProblems } from "./queries";
import { Surface } from "./Surface";
import { TriggerMenu } from "./trigger/TriggerMenu";

/** Follows the pointer, with what it carries and what letting go would do. */
function DragPreview({ canvas: { drag, drop } }: { canvas: CanvasModel }) {
  if (!drag) return null;
  const { dragged, to } = drag;
  return (
    <div class="drag-preview" style={{ left: to.x, top: to.y }}>
      {dragged.kind === "piece" && (
        <span class="piece" style={{ "--piece": dragged.piece.doing?.activity.colour }}>
          <PieceFace piece={dragged.piece} />
        </span>
      )}
      {dragged.kind === "states" && <b class="piece">{dragged.states.join(", ")}</b>}
      {drop && <span class="drag-preview-caption">{drop.caption}</span>}
    </div>
  );
}

/** The one thing that most needs saying over the picture. */
function Note({ canvas, problems, mutating }: { canvas: CanvasModel; problems: Problem[]; mutating: Mutating }) {
  const { editor, aimed, drop } = canvas;
  const { states, transition } = editor.selection;
  if (aimed) {
    return (
      <p class="canvas-note" role="status">
        <b>{drop?.caption ?? (aimed.kind === "states" ? "Move" : "Connect")}</b> Click a state, or use the arrow keys and Enter. Escape gives up.
      </p>
    );
  }
  if (isBroken(editor)) {
    const [first] = problems;
    return (
      <p class="canvas-note mark-error">
        <b>This is the last good chart.</b> {first?.line ? `Line ${first.line}: ` : ""}
        {first?.message}
      </p>
    );
  }
  if (mutating.shown) return <MutationNote canvas={canvas} mutating={mutating} />;
  const problem = problems.find((one) => (transition !== null ? one.transition === transition : one.transition === null && states.includes(one.state ?? "")));
  return problem ? <p class={`canvas-note mark-${problem.severity}`}>{problem.message}</p> : null;
}

function Menu({ canvas, commands, mutating, below }: { canvas: CanvasModel; commands: Commands; mutating: Mutating; below: () => Point }) {
  const { prompt, chart } = canvas;
  if (prompt?.kind === "mutate") return <MutateMenu canvas={canvas} at={below()} mutating={mutating} />;
  if (prompt?.kind === "keys") return <KeyList commands={commands} at={below()} onClose={canvas.dismiss} />;
  if (prompt?.kind === "connect") {
    const { ends, at } = prompt;
    return <TriggerMenu canvas={canvas} title={`${ends.source} → ${ends.target}`} at={at} now={null} editOf={(trigger) => ({ op: "connect", ...ends, ...trigger })} />;
  }
  if (prompt?.kind !== "trigger" || !chart.transitions[prompt.transition]) return null;
  const { transition, at } = prompt;
  const { source, targets } = chart.transitions[transition]!;
  const title = [source, ...targets].map((state) => nameOf(chart, state)).join(" → ");
  return <TriggerMenu {...{ canvas, title, at }} now={chart.parts.transitions[transition]!} editOf={(trigger) => ({ op: "change_transition", transition, ...trigger })} />;
}

/** For a screen reader, which cannot see the selection move. */
function spoken({ chart, editor, strayCursor }: CanvasModel): string {
  const transition = chart.transitions[editor.selection.transition ?? -1];
  if (strayCursor !== null || !transition) return strayCursor ?? editor.selection.states.join(", ");
  return `${nameOf(chart, transition.source)}: ${transition.label} to ${transition.targets.map((target) => nameOf(chart, target)).join(", ") || "no target"}`;
}

function Canvas({ editor, chart, highlights }: { editor: EditorModel; chart: Parsed; highlights: Highlights | null }) {
  const panel = useRef<HTMLElement>(null);
  const mutating = useMutating(editor);
  const canvas = useCanvasModel(editor, chart, mutating.shown?.difference ?? null);
  const commands = commandsOf(canvas, mutating);
  const problems = placedProblems(editor);
  const toFields = () => panel.current?.querySelector<HTMLElement>(".inspector :is(input, select, button)")?.focus();
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.defaultPrevented) return;
    const action = keyName(event) === "I" ? toFields : actionOf(canvas, commands, event);
    if (!action) return canvas.viewport.handlers.onKeyDown(event);
    event.preventDefault();
    event.stopPropagation();
    action();
  };
  useKeys({ "?": () => commands.keys.run?.() });
  useModeKeys(canvas.aimed && aimingKeys(canvas));
  const below = () => {
    const { x, y, width } = canvas.element.current!.getBoundingClientRect();
    return { x: x + width / 2, y };
  };
  return (
    <section class="panel canvas-panel" aria-label="Chart" ref={panel}>
      <header>
        <PaletteBar canvas={canvas} />
        <div class="canvas-menus">
          <CommandButton command={commands.mutate} before={canvas.focus} />
          <CommandButton command={commands.keys} before={canvas.focus} />
        </div>
        <Enlarge />
      </header>
      <Surface {...{ canvas, highlights, problems, onKeyDown }}>
        <PanButtons {...canvas.viewport} />
        <Note {...{ canvas, problems, mutating }} />
        <div class="sc-bar">
          <Legend difference={mutating.shown?.difference} />
          <ZoomButtons {...canvas.viewport} />
        </div>
      </Surface>
      <Inspector canvas={canvas} commands={commands} />
      <p class="spoken" aria-live="polite">
        {spoken(canvas)}
      </p>
      <DragPreview canvas={canvas} />
      <Menu {...{ canvas, commands, mutating, below }} />
    </section>
  );
}

export function CanvasPanel({ editor, highlights }: { editor: EditorModel; highlights: Highlights | null }) {
  if (editor.drawn) return <Canvas editor={editor} chart={editor.drawn.chart} highlights={highlights} />;
  return <section class="panel">{isBroken(editor) && <Empty>The picture appears once the text is a chart. {editor.problems[0]?.message}</Empty>}</section>;
}

// The chart as a diagram to draw on, between its palette and its inspector.
import { useRef } from "preact/hooks";
import { ZoomButtons } from "../../diagram/Diagram";
import type { Point } from "../../diagram/geometry";
import { Legend } from "../../diagram/Legend";
import { PanButtons } from "../../diagram/PanButtons";
import { Empty } from "../../page/controls";
import { Enlarge } from "../../page/Enlarge";
import { useKeys, useModeKeys } from "../../page/hooks";
import type { Parsed, Problem } from "../api";
import type { Lights } from "../lights";
import type { Sheet } from "../sheet";
import { type Board, useBoard } from "./board";
import "./canvas.css";
import { type Commands, commandsOf } from "./commands";
import { CommandButton } from "./fields";
import { Inspector } from "./Inspector";
import { actionOf, aimingKeys, keyName } from "./keyboard";
import { KeyList } from "./KeyList";
import { MutateMenu, type Mutating, MutationNote, useMutating } from "./Mutate";
import { PaletteBar, PieceFace } from "./PaletteBar";
import { isBroken, nameOf, placedProblems } from "./reading";
import { Surface } from "./Surface";
import { TriggerMenu } from "./TriggerMenu";

/** Follows the pointer, with what it carries and what letting go would do. */
function Ghost({ board: { drag, drop } }: { board: Board }) {
  if (!drag) return null;
  const { load, to } = drag;
  return (
    <div class="ghost" style={{ left: to.x, top: to.y }}>
      {load.kind === "piece" && (
        <span class="piece" style={{ "--piece": load.piece.doing?.activity.colour }}>
          <PieceFace piece={load.piece} />
        </span>
      )}
      {load.kind === "states" && <b class="piece">{load.states.join(", ")}</b>}
      {drop && <span class="ghost-caption">{drop.caption}</span>}
    </div>
  );
}

/** The one thing that most needs saying over the picture. */
function Note({ board, problems, mutating }: { board: Board; problems: Problem[]; mutating: Mutating }) {
  const { sheet, aimed, drop } = board;
  const { states, transition } = sheet.selection;
  if (aimed) {
    return (
      <p class="canvas-note" role="status">
        <b>{drop?.caption ?? (aimed.kind === "states" ? "Move" : "Connect")}</b> Click a state, or use the arrow keys and Enter. Escape gives up.
      </p>
    );
  }
  if (isBroken(sheet)) {
    const [first] = problems;
    return (
      <p class="canvas-note mark-error">
        <b>This is the last good chart.</b> {first?.line ? `Line ${first.line}: ` : ""}
        {first?.message}
      </p>
    );
  }
  if (mutating.shown) return <MutationNote board={board} mutating={mutating} />;
  const problem = problems.find((one) => (transition !== null ? one.transition === transition : one.transition === null && states.includes(one.state ?? "")));
  return problem ? <p class={`canvas-note mark-${problem.severity}`}>{problem.message}</p> : null;
}

function Menu({ board, commands, mutating, below }: { board: Board; commands: Commands; mutating: Mutating; below: () => Point }) {
  const { prompt, chart } = board;
  if (prompt?.kind === "mutate") return <MutateMenu board={board} at={below()} mutating={mutating} />;
  if (prompt?.kind === "keys") return <KeyList commands={commands} at={below()} onClose={board.dismiss} />;
  if (prompt?.kind === "connect") {
    const { ends, at } = prompt;
    return <TriggerMenu board={board} title={`${ends.source} → ${ends.target}`} at={at} now={null} editOf={(trigger) => ({ op: "connect", ...ends, ...trigger })} />;
  }
  if (prompt?.kind !== "trigger" || !chart.transitions[prompt.transition]) return null;
  const { transition, at } = prompt;
  const { source, targets } = chart.transitions[transition]!;
  const title = [source, ...targets].map((state) => nameOf(chart, state)).join(" → ");
  return <TriggerMenu {...{ board, title, at }} now={chart.parts.transitions[transition]!} editOf={(trigger) => ({ op: "change_transition", transition, ...trigger })} />;
}

/** For a screen reader, which cannot see the selection move. */
function spoken({ chart, sheet, strayCursor }: Board): string {
  const transition = chart.transitions[sheet.selection.transition ?? -1];
  if (strayCursor !== null || !transition) return strayCursor ?? sheet.selection.states.join(", ");
  return `${nameOf(chart, transition.source)}: ${transition.label} to ${transition.targets.map((target) => nameOf(chart, target)).join(", ") || "no target"}`;
}

function Canvas({ sheet, chart, lights }: { sheet: Sheet; chart: Parsed; lights: Lights | null }) {
  const panel = useRef<HTMLElement>(null);
  const mutating = useMutating(sheet);
  const board = useBoard(sheet, chart, mutating.shown?.difference ?? null);
  const commands = commandsOf(board, mutating);
  const problems = placedProblems(sheet);
  const toFields = () => panel.current?.querySelector<HTMLElement>(".inspector :is(input, select, button)")?.focus();
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.defaultPrevented) return;
    const action = keyName(event) === "I" ? toFields : actionOf(board, commands, event);
    if (!action) return board.viewport.handlers.onKeyDown(event);
    event.preventDefault();
    event.stopPropagation();
    action();
  };
  useKeys({ "?": () => commands.keys.run?.() });
  useModeKeys(board.aimed && aimingKeys(board));
  const below = () => {
    const { x, y, width } = board.element.current!.getBoundingClientRect();
    return { x: x + width / 2, y };
  };
  return (
    <section class="panel canvas-panel" aria-label="Chart" ref={panel}>
      <header>
        <PaletteBar board={board} />
        <div class="canvas-menus">
          <CommandButton command={commands.mutate} before={board.focus} />
          <CommandButton command={commands.keys} before={board.focus} />
        </div>
        <Enlarge />
      </header>
      <Surface {...{ board, lights, problems, onKeyDown }}>
        <PanButtons {...board.viewport} />
        <Note {...{ board, problems, mutating }} />
        <div class="sc-bar">
          <Legend difference={mutating.shown?.difference} />
          <ZoomButtons {...board.viewport} />
        </div>
      </Surface>
      <Inspector board={board} commands={commands} />
      <p class="spoken" aria-live="polite">
        {spoken(board)}
      </p>
      <Ghost board={board} />
      <Menu {...{ board, commands, mutating, below }} />
    </section>
  );
}

export function CanvasPanel({ sheet, lights }: { sheet: Sheet; lights: Lights | null }) {
  if (sheet.drawn) return <Canvas sheet={sheet} chart={sheet.drawn.chart} lights={lights} />;
  return <section class="panel">{isBroken(sheet) && <Empty>The picture appears once the text is a chart. {sheet.problems[0]?.message}</Empty>}</section>;
}

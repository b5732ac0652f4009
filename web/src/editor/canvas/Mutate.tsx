// Applies evolution's operators by hand, and shows what each did.
import { undo } from "@codemirror/commands";
import { useState } from "preact/hooks";
import type { Point } from "../../diagram/geometry";
import type { Difference } from "../../documents";
import { withCode } from "../../page/controls";
import { spaced } from "../../page/words";
import { call } from "../api";
import type { EditorModel } from "../model";
import { nothingSelected } from "../selection";
import type { CanvasModel } from "./model";
import { Popover } from "./Popover";

interface Mutation {
  operator: string;
  /** The text that it left. It is shown for as long as that stands. */
  text: string;
  summary: string;
  difference: Difference | null;
}

export type Mutating = ReturnType<typeof useMutating>;

export function useMutating(editor: EditorModel) {
  const [last, setLast] = useState<Mutation | null>(null);
  const [busy, setBusy] = useState(false);
  const mutate = async (operator: string, instead = false) => {
    if (busy) return;
    setBusy(true);
    if (instead) undo(editor.view);
    const before = editor.view.state.doc.toString();
    const edited = await editor.apply({ op: "mutate", operator, seed: Math.floor(Math.random() * 2 ** 31), locked: editor.locked });
    if (edited) {
      // The selection would hide the marks of what changed.
      editor.select(nothingSelected);
      // The marks only add to the summary, so the mutation is shown even if they cannot be had.
      const difference = await call<Difference>("difference", { before, after: edited.text }).catch(() => null);
      setLast({ operator, text: edited.text, summary: edited.summary, difference });
    }
    setBusy(false);
  };
  return {
    shown: last?.text === editor.text && last.text === editor.drawn?.text ? last : null,
    operator: last?.operator,
    mutate,
    forget: () => setLast(last && { ...last, text: "" }),
  };
}

export function MutateMenu({ canvas, at, mutating }: { canvas: CanvasModel; at: Point; mutating: Mutating }) {
  const pick = (operator: string) => {
    canvas.dismiss();
    void mutating.mutate(operator);
  };
  return (
    <Popover title="Mutate once, at a random place that is not locked" at={at} name="mutate-menu" onClose={canvas.dismiss}>
      <div class="operators">
        {canvas.editor.session.operators.map(({ name, help }) => (
          <button autofocus={name === mutating.operator} onClick={() => pick(name)}>
            <b>{spaced(name)}</b> <span class="muted">{help}</span>
          </button>
        ))}
      </div>
    </Popover>
  );
}

export function MutationNote({ canvas, mutating: { shown, mutate, forget } }: { canvas: CanvasModel; mutating: Mutating }) {
  if (!shown) return null;
  const button = (label: string, help: string, act: () => unknown) => (
    <button
      class="button"
      title={help}
      onClick={() => {
        canvas.focus();
        act();
      }}
    >
      {label}
    </button>
  );
  const words = shown.difference?.summary.join("; ") || shown.summary;
  return (
    <div class="canvas-note mutation" role="group" aria-label="Mutation">
      <p title={words}>
        <b>{spaced(shown.operator)}</b> {withCode(words)}
      </p>
      {button("Again", "Keep this, and apply the operator once more (Shift+U)", () => mutate(shown.operator))}
      {button("Another", "Take this back, and apply the operator afresh", () => mutate(shown.operator, true))}
      {button("Take back", "Undo it (Ctrl+Z)", () => undo(canvas.editor.view))}
      {button("Keep", "Keep it, and clear the marks", forget)}
    </div>
  );
}

// Applies evolution's operators by hand, and shows what each did.
import { undo } from "@codemirror/commands";
import { useState } from "preact/hooks";
import type { Point } from "../../diagram/geometry";
import type { Difference } from "../../documents";
import { withCode } from "../../page/controls";
import { spaced } from "../../page/words";
import { call } from "../api";
import { nothingSelected } from "../selection";
import type { Sheet } from "../sheet";
import type { Board } from "./board";
import { Popover } from "./Popover";

interface Mutation {
  operator: string;
  /** The text that it left. It is shown for as long as that stands. */
  text: string;
  summary: string;
  difference: Difference | null;
}

export type Mutating = ReturnType<typeof useMutating>;

export function useMutating(sheet: Sheet) {
  const [last, setLast] = useState<Mutation | null>(null);
  const [busy, setBusy] = useState(false);
  const mutate = async (operator: string, instead = false) => {
    if (busy) return;
    setBusy(true);
    if (instead) undo(sheet.view);
    const before = sheet.view.state.doc.toString();
    const edited = await sheet.apply({ op: "mutate", operator, seed: Math.floor(Math.random() * 2 ** 31), locked: sheet.locked });
    if (edited) {
      // The selection would hide the marks of what changed.
      sheet.select(nothingSelected);
      // The marks only add to the summary, so the mutation is shown even if they cannot be had.
      const difference = await call<Difference>("difference", { before, after: edited.text }).catch(() => null);
      setLast({ operator, text: edited.text, summary: edited.summary, difference });
    }
    setBusy(false);
  };
  return {
    shown: last?.text === sheet.text && last.text === sheet.drawn?.text ? last : null,
    operator: last?.operator,
    mutate,
    forget: () => setLast(last && { ...last, text: "" }),
  };
}

export function MutateMenu({ board, at, mutating }: { board: Board; at: Point; mutating: Mutating }) {
  const pick = (operator: string) => {
    board.dismiss();
    void mutating.mutate(operator);
  };
  return (
    <Popover title="Mutate once, at a random place that is not locked" at={at} name="mutate-menu" onClose={board.dismiss}>
      <div class="operators">
        {board.sheet.session.operators.map(({ name, help }) => (
          <button autofocus={name === mutating.operator} onClick={() => pick(name)}>
            <b>{spaced(name)}</b> <span class="muted">{help}</span>
          </button>
        ))}
      </div>
    </Popover>
  );
}

export function MutationNote({ board, mutating: { shown, mutate, forget } }: { board: Board; mutating: Mutating }) {
  if (!shown) return null;
  const button = (label: string, help: string, act: () => unknown) => (
    <button
      class="button"
      title={help}
      onClick={() => {
        board.focus();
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
      {button("Take back", "Undo it (Ctrl+Z)", () => undo(board.sheet.view))}
      {button("Keep", "Keep it, and clear the marks", forget)}
    </div>
  );
}

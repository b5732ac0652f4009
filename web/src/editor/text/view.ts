// The text editor: CodeMirror, set up for the notation.
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { lintGutter } from "@codemirror/lint";
import { Annotation, Transaction } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import type { Palette } from "../../documents";
import type { Parsed, Selection } from "../api";
import { colouring } from "./colouring";
import { completion } from "./completion";
import { markedLines } from "./marks";
import { wrapping } from "./wrapping";

/** Marks a change that shares the last one's step to undo. */
const continuation = Annotation.define<true>();

/** The state or transition that a line belongs to. */
export function selectionAt(line: number, { parts, states }: Parsed): Selection {
  const transition = parts.transitions.findIndex((part) => part.line === line);
  if (transition >= 0) return { states: [], transition };
  const above = states.filter((_, at) => parts.states[at]!.line <= line);
  return { states: above.slice(-1).map(({ name }) => name), transition: null };
}

interface Listener {
  /** Of the last text that was one. */
  chart: () => Parsed | null;
  onText: (text: string) => void;
  /** The user put the cursor on a line of that text. */
  onPoint: (line: number, text: string) => void;
}

export function textView(text: string, palette: Palette, { chart, onText, onPoint }: Listener): EditorView {
  return new EditorView({
    doc: text,
    extensions: [
      lineNumbers(),
      lintGutter(),
      wrapping,
      history({ minDepth: 1000, joinToEvent: (change, adjacent) => adjacent || !!change.annotation(continuation) }),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      colouring(palette),
      completion(palette, chart),
      markedLines,
      EditorView.contentAttributes.of({ "aria-label": "The chart's text" }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged) onText(state.doc.toString());
        if (transactions.some((one) => one.isUserEvent("select"))) onPoint(state.doc.lineAt(state.selection.main.head).number, state.doc.toString());
      }),
    ],
  });
}

/** Touches only what differs, so that the cursor and the scroll stay. It is one step to undo, or `continues` the last. */
export function replaceText(view: EditorView, text: string, continues = false): void {
  const old = view.state.doc.toString();
  if (old === text) return;
  const shorter = Math.min(old.length, text.length);
  let head = 0;
  let tail = 0;
  while (head < shorter && old[head] === text[head]) head++;
  while (head + tail < shorter && old[old.length - 1 - tail] === text[text.length - 1 - tail]) tail++;
  view.dispatch({
    changes: { from: head, to: old.length - tail, insert: text.slice(head, text.length - tail) },
    // The history joins only changes that are close in time, and dates an isolated one at 0.
    annotations: continues ? [continuation.of(true), Transaction.time.of(0)] : isolateHistory.of("full"),
  });
}

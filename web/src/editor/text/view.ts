// The text editor: CodeMirror, set up for the notation.
import { autocompletion, type CompletionSource } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { lintGutter } from "@codemirror/lint";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Palette } from "../../documents";
import type { Parsed, Selection } from "../api";
import { markedLines } from "./marks";
import { wrapping } from "./wrapping";

const word = /[\p{L}\p{N}_.]+/u;
const keywords = new Set(
  "do on after init entry exit always var sequence raise send cancel log as if else parallel final deep history external internal".split(" "),
);

// Colours only: what the text means is the server's to say.
const notation = StreamLanguage.define<{ item: boolean; target: boolean }>({
  startState: () => ({ item: false, target: false }),
  token(stream, line) {
    if (stream.sol()) Object.assign(line, { item: /^\s*-/.test(stream.string), target: false });
    if (stream.match(/^#.*/)) return "comment";
    if (stream.match(">>")) {
      line.target = true;
      return "operator";
    }
    if (!stream.match(/^"(?:[^"\\]|\\.)*"/) && !stream.match(new RegExp(`^${word.source}`, "u"))) {
      stream.next();
      return "operator";
    }
    if (keywords.has(stream.current())) return "keyword";
    if (!line.item || line.target) return "typeName";
    return /^\d+$/.test(stream.current()) ? "number" : null;
  },
  languageData: { commentTokens: { line: "#" } },
});

const colours = HighlightStyle.define([
  { tag: [tags.comment, tags.operator], color: "var(--muted)" },
  { tag: [tags.keyword, tags.number], color: "var(--series-7)" },
  { tag: tags.typeName, color: "var(--accent)", fontWeight: "600" },
]);

function namesFor(before: string, palette: Palette, chart: Parsed | null): { name: string; help?: string }[] {
  if (!/^\s*-/.test(before) || before.includes("#")) return [];
  if (before.includes(">>")) return chart?.states ?? [];
  if (/^\s*-\s*do\s+\S+\s+on\s+$/.test(before)) return palette.channels;
  if (/^\s*-\s*do\s+$/.test(before)) return palette.channels.flatMap(({ activities }) => activities);
  if (/\[[^\]]*$/.test(before)) return palette.guards;
  if (before.includes("/")) return palette.actions;
  return /[-,]\s*$/.test(before) ? palette.events : [];
}

/** The state or transition that a line belongs to. */
function selectionAt(line: number, { parts, states }: Parsed): Selection {
  const transition = parts.transitions.findIndex((part) => part.line === line);
  if (transition >= 0) return { states: [], transition };
  const above = states.filter((_, at) => parts.states[at]!.line <= line);
  return { states: above.slice(-1).map(({ name }) => name), transition: null };
}

interface Listener {
  /** The last text that was a chart. */
  drawn: () => { text: string; chart: Parsed } | null;
  onText: (text: string) => void;
  /** The user put the cursor on a part of the chart. */
  onPoint: (selection: Selection) => void;
}

export function textView(text: string, palette: Palette, { drawn, onText, onPoint }: Listener): EditorView {
  const complete: CompletionSource = (context) => {
    const typed = context.matchBefore(/[\w.]+/);
    if (!typed && !context.explicit) return null;
    const from = typed?.from ?? context.pos;
    const before = context.state.sliceDoc(context.state.doc.lineAt(from).from, from);
    const names = namesFor(before, palette, drawn()?.chart ?? null).filter(({ name }) => word.exec(name)?.[0] === name);
    // A name that is whole already needs no menu, which would take the next Enter.
    if (names.some(({ name }) => name === typed?.text)) return null;
    return { from, options: names.map(({ name, help }) => ({ label: name, ...(help && { info: help }) })) };
  };
  return new EditorView({
    doc: text,
    extensions: [
      lineNumbers(),
      lintGutter(),
      wrapping,
      history({ minDepth: 1000 }),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      notation,
      syntaxHighlighting(colours),
      autocompletion({ override: [complete], icons: false }),
      markedLines,
      EditorView.contentAttributes.of({ "aria-label": "The chart's text" }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged) onText(state.doc.toString());
        const version = transactions.some((one) => one.isUserEvent("select")) && drawn();
        // Lines are known only for the text that was drawn.
        if (version && version.text === state.doc.toString()) onPoint(selectionAt(state.doc.lineAt(state.selection.main.head).number, version.chart));
      }),
    ],
  });
}

/** As one step to undo, and touching only what differs, so that the cursor and the scroll stay. */
export function replaceText(view: EditorView, text: string): void {
  const old = view.state.doc.toString();
  if (old === text) return;
  const shorter = Math.min(old.length, text.length);
  let head = 0;
  let tail = 0;
  while (head < shorter && old[head] === text[head]) head++;
  while (head + tail < shorter && old[old.length - 1 - tail] === text[text.length - 1 - tail]) tail++;
  view.dispatch({
    changes: { from: head, to: old.length - tail, insert: text.slice(head, text.length - tail) },
    annotations: isolateHistory.of("full"),
  });
}

// Wraps long lines. Indentation has meaning, so the rest of a line hangs further in than its start.
import { Decoration, EditorView } from "@codemirror/view";

/** In characters. */
const mostHang = 14;

const hangs = EditorView.decorations.compute(["doc"], ({ doc }) =>
  Decoration.set(
    Array.from({ length: doc.lines }, (_, at) => {
      const { from, text } = doc.line(at + 1);
      const hang = Math.min(text.search(/\S|$/) + 2, mostHang);
      return Decoration.line({ attributes: { style: `padding-left: calc(6px + ${hang}ch); text-indent: -${hang}ch` } }).range(from);
    }),
  ),
);

export const wrapping = [EditorView.lineWrapping, hangs];

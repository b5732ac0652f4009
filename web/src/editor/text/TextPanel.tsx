// The chart's text, with its problems below it.
import { EditorView } from "@codemirror/view";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { Enlarge } from "../../page/Enlarge";
import { useSize } from "../../page/hooks";
import { sizeOf } from "../../page/words";
import type { Problem } from "../api";
import type { Highlights } from "../highlights";
import type { EditorModel } from "../model";
import { markLines, markProblems, spanOf } from "./marks";
import "./text.css";

export function TextPanel({ editor, highlights }: { editor: EditorModel; highlights: Highlights | null }) {
  const { view, drawn, selection, problems, text, checkedText } = editor;
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current!.replaceChildren(view.dom), [view]);
  useEffect(() => {
    if (checkedText === view.state.doc.toString()) markProblems(view, problems);
  }, [problems]);

  // Typing may bring problems and sliders, which take their room from the text.
  const height = useSize(holder)?.height;
  useEffect(() => {
    if (view.hasFocus) view.dispatch({ effects: EditorView.scrollIntoView(view.state.selection.main.head) });
  }, [height]);

  // Lines are known only for the text that was drawn.
  const chart = drawn?.text === text ? drawn.chart : null;
  const linesOf = (names: string[]) => chart?.parts.states.filter((_, at) => names.includes(chart.states[at]!.name)).map(({ line }) => line) ?? [];
  const chosen = [...linesOf(selection.states), ...(chart?.parts.transitions.filter((_, at) => at === selection.transition).map(({ line }) => line) ?? [])];
  const active = linesOf(highlights?.active ?? []);
  useEffect(() => {
    if (chart) markLines(view, { "line-chosen": chosen, "line-active": active });
  }, [chart, chosen.join(), active.join()]);
  useEffect(() => {
    if (chosen[0] === undefined || view.hasFocus) return;
    view.dispatch({ effects: EditorView.scrollIntoView(spanOf(view, { line: chosen[0], column: 1 }).from) });
  }, [chosen[0]]);

  const jump = (problem: Problem) => {
    view.dispatch({ selection: { anchor: spanOf(view, problem).from }, scrollIntoView: true, userEvent: "select" });
    view.focus();
  };
  return (
    <section class="panel text-panel" aria-label="Text">
      <header>
        <h2>Text</h2>
        {drawn && <span class="muted">{sizeOf(drawn.chart)}</span>}
        <Enlarge />
      </header>
      <div class="text-holder" ref={holder} />
      <ul class="problems" aria-label="Problems" aria-live="polite">
        {problems.slice(0, 100).map((problem) => (
          <li>
            <button class={`problem problem-${problem.severity}`} onClick={() => jump(problem)}>
              <b>{problem.line > 0 ? `${problem.severity}, line ${problem.line}` : problem.severity}</b> {problem.message}
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

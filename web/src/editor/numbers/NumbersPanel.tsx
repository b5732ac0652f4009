// A slider for each of the chart's numbers, which edits the text while it is dragged.
import { useEffect, useRef, useState } from "preact/hooks";
import { useCurrent } from "../../page/hooks";
import { rangeOf } from "../../page/words";
import type { Parsed, Slider } from "../api";
import { isBroken } from "../canvas/queries";
import type { EditorModel, Gesture } from "../model";
import "./numbers.css";
import { type Range, scaleOf } from "./scale";

/** The episode stands still while the server plays an edit, so it is left time between them. */
const restMilliseconds = 120;

/** Sends one value at a time, and of those that had to wait only the last. `moving` is that value, until the chart has it. */
function useMoves(send: (value: number, gesture: Gesture) => Promise<unknown>) {
  const current = useCurrent(send);
  const [moving, setMoving] = useState<number | null>(null);
  const waiting = useRef<{ value: number; gesture: Gesture } | null>(null);
  const resting = useRef<object | null>(null);
  const sent = useRef<Promise<unknown> | null>(null);
  const flush = () => {
    if (!waiting.current) return;
    const { value, gesture } = waiting.current;
    const rest = (resting.current = {});
    const answer = (sent.current = current.current(value, gesture));
    waiting.current = null;
    void answer.then(() => {
      if (sent.current === answer && !waiting.current) setMoving(null);
      setTimeout(() => {
        if (resting.current !== rest) return;
        resting.current = null;
        flush();
      }, restMilliseconds);
    });
  };
  const move = (value: number, gesture: Gesture) => {
    setMoving(value);
    waiting.current = { value, gesture };
    if (!resting.current) flush();
  };
  return { moving, move, flush };
}

function Row({ editor, chart, slider, index }: { editor: EditorModel; chart: Parsed; slider: Slider; index: number }) {
  const { label, named, transition } = slider;
  const { moving, move, flush } = useMoves((value, gesture) => editor.apply({ op: "move_slider", slider: index, label, value }, gesture));
  /** A range may depend on the value, and must not shift under the pointer. */
  const [grip, setGrip] = useState<{ range: Range; gesture: Gesture } | null>(null);
  const value = moving ?? slider.value;
  const range = grip?.range ?? slider;
  const scale = scaleOf(range);
  const state = chart.states[slider.state]!.name;
  const text = `${value}${slider.in_seconds ? "s" : ""}`;

  const row = useRef<HTMLLIElement>(null);
  const chosen = transition === null ? !named && editor.selection.states.includes(state) : transition === editor.selection.transition;
  useEffect(() => {
    const list = row.current!.parentElement!;
    const top = row.current!.offsetTop - list.scrollTop;
    // scrollIntoView would move the page as well.
    if (chosen && !list.matches(":hover, :focus-within") && (top < 0 || top + row.current!.offsetHeight > list.clientHeight)) list.scrollTop += top;
  }, [chosen]);

  const onInput = (notch: number) => {
    const held = grip ?? { range: slider, gesture: {} };
    setGrip(held);
    move(scale.valueAt(notch), held.gesture);
  };
  const release = () => {
    flush();
    setGrip(null);
  };
  // The last value goes at once, so that an undo or a save that follows finds it.
  const onKeyDown = ({ key }: KeyboardEvent) => /^(Arrow|Page|Home|End)/.test(key) || release();
  return (
    <li ref={row} class={chosen ? "number-chosen" : undefined} title={`${named ? label : `${state}: ${chart.transitions[transition ?? -1]?.label ?? label}`}, in ${rangeOf(range)}`}>
      <span class="number-label">
        {named || <span class="muted">{state}</span>}
        {named ? <b>{label}</b> : <span>{label}</span>}
      </span>
      <input
        type="range"
        aria-label={named ? label : `${label} in ${state}`}
        aria-valuetext={text}
        min={scale.first}
        max={scale.last}
        value={scale.notchOf(value)}
        disabled={isBroken(editor)}
        onInput={(event) => onInput(event.currentTarget.valueAsNumber)}
        onKeyDown={onKeyDown}
        onPointerDown={release}
        onPointerUp={release}
        onBlur={release}
      />
      <span class="number-value">{text}</span>
    </li>
  );
}

export function NumbersPanel({ editor, chart }: { editor: EditorModel; chart: Parsed }) {
  return (
    <section class="panel numbers-panel" aria-label="Numbers">
      <header>
        <h2>Numbers</h2>
        <span class="muted">drag one while it plays</span>
      </header>
      <ul>
        {chart.parts.sliders.map((slider, index) => (
          <Row key={`${index} ${slider.label}`} {...{ editor, chart, slider, index }} />
        ))}
      </ul>
    </section>
  );
}

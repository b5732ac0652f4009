// The chart being edited, as every panel sees it: its text, what that means, and how to change it.
import type { Text } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useCurrent } from "../page/hooks";
import { messageOf } from "../page/words";
import { call, type Checked, type Edit, type Edited, type Parsed, type Problem, retryMilliseconds, type Selection, ServerGone, type Session } from "./api";
import type { OpenFile, Opening } from "./files/opening";
import { type Locks, useLocks, useStops } from "./marks/marks";
import { type TrackedEdit, useSelection } from "./selection";
import { replaceText, selectionAt, textView } from "./text/view";

/** A text, and the chart that it holds. */
export interface Version {
  text: string;
  chart: Parsed;
}

export interface Remark {
  text: string;
  failed: boolean;
}

/** A drag, say, that makes many edits. */
export interface Gesture {
  /** The text as it last changed it. */
  left?: Text;
}

export interface EditorModel extends Locks {
  session: Session;
  file: OpenFile;
  setFile: (file: OpenFile) => void;
  /** Holds the text, and the one history of edits by hand and on the canvas. */
  view: EditorView;
  text: string;
  /** Of the last text that was checked, which is `checkedText`. */
  problems: Problem[];
  checkedText: string | null;
  /** The last text that was a chart. */
  drawn: Version | null;
  /** The last that the world could play. */
  playable: Version | null;
  /** Holds only what `drawn` has. */
  selection: Selection;
  select: (selection: Selection) => void;
  /** States of `drawn` that pause the episode when entered. */
  stops: string[];
  setStops: (states: string[]) => void;
  /**
   * One step to undo, which edits in a row share if they are given the same gesture. Edits run in the
   * order given. Null, after a remark, if it was refused.
   */
  apply: (edit: Edit, gesture?: Gesture) => Promise<Edited | null>;
  /** Waits for the edits given so far. False if one that it waited for was refused. */
  settled: () => Promise<boolean>;
  /** One step to undo. */
  replace: (text: string, summary: string) => void;
  remark: Remark | null;
  say: (text: string, failed?: boolean) => void;
  /** Why the server cannot be reached, while it cannot. */
  outage: string | null;
}

type CheckResult = Pick<EditorModel, "problems" | "checkedText" | "drawn" | "playable" | "outage">;

/** A change this soon after another is typing, and waits this long for more. */
const typingMilliseconds = 100;

function learned(before: CheckResult, text: string, { chart, playable, problems }: Checked): CheckResult {
  const drawn = chart && (before.drawn?.text === text ? before.drawn : { text, chart });
  return {
    problems,
    checkedText: text,
    drawn: drawn ?? before.drawn,
    playable: playable ? drawn : before.playable,
    outage: null,
  };
}

function useCheck(text: string) {
  const [check, setCheck] = useState<CheckResult>({ problems: [], checkedText: null, drawn: null, playable: null, outage: null });
  const learn = (text: string, checked: Checked) => setCheck((before) => learned(before, text, checked));
  const changedAt = useRef(-Infinity);
  // A plain effect would wait for a frame first.
  useLayoutEffect(() => {
    if (text === check.checkedText) return;
    const typing = performance.now() - changedAt.current < typingMilliseconds;
    changedAt.current = performance.now();
    let wanted = true;
    const ask = () =>
      call<Checked>("check", { text }).then(
        (checked) => wanted && learn(text, checked),
        (error: unknown) => {
          if (!wanted) return;
          const message = messageOf(error);
          if (!(error instanceof ServerGone)) {
            const problem: Problem = { severity: "error", message, line: 0, column: 0, state: null, transition: null };
            return learn(text, { chart: null, playable: false, problems: [problem] });
          }
          setCheck((before) => ({ ...before, outage: message }));
          timer = setTimeout(ask, retryMilliseconds);
        },
      );
    let timer = typing ? setTimeout(ask, typingMilliseconds) : void ask();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [text, check.checkedText]);
  return { check, learn };
}

export function useEditorModel(session: Session, first: Opening): EditorModel {
  const [file, setFile] = useState<OpenFile>(first);
  const [text, setText] = useState(first.text);
  const [remark, setRemark] = useState<Remark | null>(null);
  const { check, learn } = useCheck(text);
  const { selection, select, track } = useSelection(check.drawn?.chart ?? null);
  const locks = useLocks(session, file.path, first.locked, check.drawn?.chart ?? null);
  const stops = useStops(session, file.path, check.drawn?.chart ?? null);
  const drawn = useCurrent(check.drawn);
  // Lines are known only for the text that was drawn, so a line that is pointed at may have to wait for its chart.
  const pointed = useRef<{ line: number; text: string } | null>(null);
  const choose = (chosen: Selection) => {
    pointed.current = null;
    select(chosen);
  };
  const choosePointed = () => {
    if (drawn.current && pointed.current?.text === drawn.current.text) choose(selectionAt(pointed.current.line, drawn.current.chart));
  };
  useLayoutEffect(choosePointed, [check.drawn]);
  const [view] = useState(() =>
    textView(first.text, session.palette, {
      chart: () => drawn.current?.chart ?? null,
      onText: (typed) => {
        pointed.current = null;
        setText(typed);
        setRemark(null);
      },
      onPoint: (line, text) => {
        pointed.current = { line, text };
        choosePointed();
      },
    }),
  );
  useEffect(() => () => view.destroy(), []);

  const say = (text: string, failed = false) => setRemark({ text, failed });
  const underWay = useRef(new Set<Promise<Edited | null>>());
  const settled = async () => (await Promise.all(underWay.current)).every(Boolean);
  const applyNow = async (tracked: TrackedEdit, gesture: Gesture): Promise<Edited | null> => {
    const before = view.state.doc.toString();
    try {
      // After typing or an undo, the chart that is drawn may number its transitions otherwise than the text.
      const { chart } = drawn.current?.text === before ? drawn.current : await call<Checked>("check", { text: before });
      const edited = await call<Edited>("edit", { text: before, edit: tracked.edit(chart) });
      if (view.state.doc.toString() !== before) throw new Error("The text changed meanwhile, so that edit was left out.");
      replaceText(view, edited.text, gesture.left === view.state.doc);
      if (edited.text !== before) gesture.left = view.state.doc;
      learn(edited.text, edited.checked);
      tracked.selectResult(edited);
      say(edited.summary);
      return edited;
    } catch (error) {
      say(messageOf(error), true);
      return null;
    }
  };

  return {
    ...check,
    ...locks,
    // Nothing is being asked about a text that is known, so nothing would tell of the server's return.
    outage: text === check.checkedText ? null : check.outage,
    session,
    file,
    setFile,
    view,
    text,
    selection,
    select: choose,
    stops: stops.present,
    setStops: stops.set,
    apply: (edit, gesture = {}) => {
      const tracked = track(edit);
      const applied = settled().then(() => applyNow(tracked, gesture));
      underWay.current.add(applied);
      return applied.finally(() => underWay.current.delete(applied));
    },
    settled,
    replace: (text, summary) => {
      replaceText(view, text);
      say(summary);
    },
    remark,
    say,
  };
}

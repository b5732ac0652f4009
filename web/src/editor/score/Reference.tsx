// The version that the chart is judged against. It is the chart as opened, until the user pins another.
import { useEffect, useState } from "preact/hooks";
import type { Point } from "../../diagram/geometry";
import { withCode } from "../../page/controls";
import { useCurrent } from "../../page/hooks";
import { capitalised, counted } from "../../page/words";
import { call } from "../api";
import { Popover } from "../canvas/Popover";
import type { Opening } from "../files/opening";
import type { EditorModel } from "../model";
import { recalled, useRemembering } from "../tab";

export interface Reference {
  text: string;
  pinned: boolean;
}

export function useReference(editor: EditorModel, { path, text, savedText, version, restored }: Opening) {
  const [reference, setReference] = useState<Reference>(() => {
    const before = recalled<Reference>("reference", editor.session, path);
    if (before && (before.pinned || restored)) return before;
    // A draft may have been left half typed.
    return { text: version === null ? text : (savedText ?? text), pinned: false };
  });
  useRemembering("reference", editor.session, editor.file.path, reference);
  const current = useCurrent(editor);
  const pin = async () => {
    await editor.settled();
    const { text, playable, say } = current.current;
    if (playable?.text !== text) return say("Only a chart with no errors can be pinned.", true);
    setReference({ text, pinned: true });
    say("Pinned this chart. Later edits are judged against it.");
  };
  return [reference, () => void pin()] as const;
}

/** `changes {before, after}`, in words. Null while they are not known, as when either text is no chart. */
function useChanges(before: string, after: string | undefined): string[] | null {
  const [known, setKnown] = useState<{ before: string; after: string; summary: string[] } | null>(null);
  useEffect(() => {
    if (after === undefined || after === before) return;
    let wanted = true;
    call<{ summary: string[] }>("changes", { before, after }).then(
      ({ summary }) => wanted && setKnown({ before, after, summary }),
      () => undefined,
    );
    return () => void (wanted = false);
  }, [before, after]);
  return known?.before === before && known.after === after ? known.summary : null;
}

interface ReferenceLineProps {
  editor: EditorModel;
  reference: Reference;
  onPin: () => void;
}

export function ReferenceLine({ editor, reference, onPin }: ReferenceLineProps) {
  const [at, setAt] = useState<Point | null>(null);
  const changes = useChanges(reference.text, editor.drawn?.text === editor.text ? editor.text : undefined);
  const same = reference.text === editor.text;
  const origin = reference.pinned ? "as pinned" : "as opened";
  const gist = same ? "this chart" : changes && (changes.length > 0 ? `${counted(changes.length, "change")} since` : "only comments or layout differ");
  const open = (link: HTMLElement) => {
    const { x, y, width } = link.getBoundingClientRect();
    setAt({ x: x + width, y });
  };
  const goBack = () => {
    setAt(null);
    editor.replace(reference.text, "Went back to the reference. Undo brings your chart back.");
  };
  return (
    <div class="score-reference">
      <button class="link" title={["Show the reference, and what differs from it", ...(changes ?? [])].join("\n")} onClick={(event) => open(event.currentTarget)}>
        Reference {origin}
        {gist && `: ${gist}`}
      </button>
      <button class="button" title="Make this chart the reference" aria-disabled={same && reference.pinned} onClick={onPin}>
        Pin
      </button>
      {at && (
        <Popover title={`The reference: the chart ${origin}`} at={at} name="reference" onClose={() => setAt(null)}>
          <pre tabIndex={0}>{reference.text}</pre>
          {gist && <h4>{same ? "It is the chart on the canvas" : capitalised(gist)}</h4>}
          <ul>
            {changes?.map((change) => (
              <li>{withCode(change)}</li>
            ))}
          </ul>
          <footer>
            <button class="button" onClick={() => setAt(null)}>
              Close
            </button>
            <button class="button" disabled={same} onClick={goBack}>
              Go back to it
            </button>
          </footer>
        </Popover>
      )}
    </div>
  );
}

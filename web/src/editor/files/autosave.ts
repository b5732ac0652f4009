// Looks after the open file: keeps a draft of unsaved work, and watches the disk and the server.
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useCurrent, useInterval } from "../../page/hooks";
import { messageOf } from "../../page/words";
import { call, ServerGone } from "../api";
import type { EditorModel } from "../model";
import type { Draft } from "./calls";
import { discardDraft, draftsOf, keepDraft, type DraftSlot } from "./drafts";
import type { OpenFile, Opening } from "./opening";

/** What has become of the file since it was opened or saved, if anything. */
export type DiskChange = "changed" | "deleted" | "unreadable" | null;

export interface Autosave {
  diskChange: DiskChange;
  /** Unsaved work on the same file from other pages, open or closed, newest first. */
  others: Draft[];
  /** Why work may be on this page alone. */
  trouble: string | null;
  discard: (draft: Draft) => Promise<void>;
  /** Forgets other pages' drafts that a save has made needless. */
  forgetSaved: (path: string, text: string) => Promise<void>;
}

const watchMilliseconds = 2000;

export async function diskChangeOf({ path, version }: OpenFile): Promise<DiskChange> {
  try {
    const now = await call<{ version: string | null }>("version", { path });
    return now.version === version ? null : now.version === null ? "deleted" : "changed";
  } catch (error) {
    if (error instanceof ServerGone) throw error;
    return "unreadable";
  }
}

export function useAutosave(editor: EditorModel, opening: Opening): Autosave {
  const { session, file, text, ownLocks: locked } = editor;
  const [id] = useState(() => crypto.randomUUID());
  const [seen, setSeen] = useState<{ of: OpenFile; diskChange: DiskChange; drafts: Draft[] } | null>(null);
  const [outage, setOutage] = useState<string | null>(null);
  const [unkept, setUnkept] = useState<string | null>(null);
  const { diskChange, drafts } = seen?.of === file ? seen : { diskChange: null, drafts: [] };
  const slot: DraftSlot = { session, path: file.path, id, source: file.path === opening.path ? opening.source : null };
  const isOnlyCopy = text !== file.savedText || diskChange === "deleted" || diskChange === "unreadable";
  const trouble = outage ?? editor.outage ?? (unkept && `Unsaved work cannot be kept beside the file: ${unkept}.`);

  const first = useRef({ file, locks: locked.join("\n") }).current;
  const borrowed = useRef(opening.borrowed);
  borrowed.current &&= text === opening.text && file === first.file && locked.join("\n") === first.locks;
  const kept = useRef<Draft | null>(null);
  const place = useRef(slot);
  const keep = useCurrent(() => {
    if (borrowed.current) return;
    // After Save as, the work is no longer the old file's.
    if (place.current.path !== slot.path) keepDraft(place.current, null).catch(() => undefined);
    place.current = slot;
    kept.current = isOnlyCopy || locked.length > 0 ? { id, text: isOnlyCopy ? text : null, locked, version: file.version, time: Date.now() } : null;
    keepDraft(slot, kept.current).then(
      () => setUnkept(null),
      (error: unknown) => setUnkept(error instanceof ServerGone ? null : messageOf(error)),
    );
  });
  useLayoutEffect(() => keep.current(), [text, locked.join("\n"), file, isOnlyCopy]);

  const shown = useCurrent(file);
  const look = useCurrent(async () => {
    try {
      const [diskChange, { all, served }] = await Promise.all([diskChangeOf(file), draftsOf(session, file.path)]);
      if (shown.current !== file) return;
      setSeen({ of: file, diskChange, drafts: all });
      setOutage(null);
      // Another page may have taken this one's draft over, or it could not be written.
      if (served.find((draft) => draft.id === id)?.time !== kept.current?.time) keep.current();
    } catch (error) {
      setOutage(messageOf(error));
    }
  });
  useInterval(watchMilliseconds, () => void look.current());
  useEffect(() => {
    const lookNow = () => void look.current();
    lookNow();
    addEventListener("focus", lookNow);
    return () => removeEventListener("focus", lookNow);
  }, [file]);

  const isNews = (draft: Draft) => draft.id !== id && ![null, text, file.savedText].includes(draft.text) && !(draft.id === slot.source?.id && draft.time <= slot.source.time);
  return {
    diskChange,
    others: drafts.filter(isNews),
    trouble,
    discard: (draft) => discardDraft(session, file.path, draft).then(look.current),
    forgetSaved: async (path, saved) => {
      const needless = (await draftsOf(session, path)).all.filter((draft) => draft.id !== id && draft.text === saved);
      await Promise.allSettled(needless.map((draft) => discardDraft(session, path, draft)));
    },
  };
}

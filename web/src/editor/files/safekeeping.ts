// Looks after the open file: keeps a draft of unsaved work, and watches the disk and the server.
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { useInterval } from "../../page/hooks";
import { messageOf } from "../../page/words";
import { call, ServerGone } from "../api";
import type { Sheet } from "../sheet";
import { keepDraft } from "./drafts";
import type { Opening } from "./opening";

export type OpenFile = Pick<Opening, "path" | "version" | "savedText">;

const watchMilliseconds = 2000;

/** `stale` if the file has changed on disk. `trouble` says why work may be on this page alone. */
export function useSafekeeping(sheet: Sheet, file: OpenFile) {
  const { session, text, ownLocks: locked } = sheet;
  const [watched, setWatched] = useState<{ of: OpenFile; version: string | null } | null>(null);
  const [outage, setOutage] = useState<string | null>(null);
  const [unkept, setUnkept] = useState<string | null>(null);
  const unsaved = text !== file.savedText;
  const trouble = outage ?? sheet.outage ?? (unkept && `Unsaved work cannot be kept beside the file: ${unkept}.`);

  useLayoutEffect(() => {
    const draft = unsaved || locked.length > 0 ? { text: unsaved ? text : null, locked, version: file.version, time: Date.now() } : null;
    keepDraft(session, file.path, draft).then(
      () => setUnkept(null),
      (error: unknown) => setUnkept(error instanceof ServerGone ? null : messageOf(error)),
    );
  }, [text, locked.join("\n"), file]);
  useEffect(() => {
    if (!unsaved || !trouble) return;
    const hold = (event: Event) => event.preventDefault();
    addEventListener("beforeunload", hold);
    return () => removeEventListener("beforeunload", hold);
  }, [unsaved, trouble]);
  useInterval(watchMilliseconds, () => {
    call<{ version: string | null }>("version", { path: file.path }).then(
      ({ version }) => {
        setWatched({ of: file, version });
        setOutage(null);
      },
      (error: unknown) => setOutage(error instanceof ServerGone ? error.message : null),
    );
  });
  return { stale: watched?.of === file && watched.version !== null && watched.version !== file.version, trouble };
}

// Opens a file, or its draft if there is unsaved work.
import { call, type Session } from "../api";
import type { Opened } from "./calls";
import { newestDraft } from "./drafts";

export interface Opening {
  path: string;
  /** What the file holds; for a new one, what it was started with. */
  savedText: string;
  /** The version of the file that `text` was made from. */
  version: string | null;
  text: string;
  locked: string[];
  notes: string[];
  restored: boolean;
}

/** With `fresh`, a chart from elsewhere: it takes the first name like `path` that holds no other. */
export async function openFile(session: Session, path: string, fresh: string | null = null): Promise<Opening> {
  for (let number = 1; ; number++) {
    const name = number === 1 ? path : path.replace(/(?=\.\w+$)/, `-${number}`);
    const { text, version, notes, draft: served } = await call<Opened>("open", { path: name });
    const draft = newestDraft(session, name, served);
    const held = draft?.text ?? (version === null ? fresh : text);
    if (fresh !== null && held !== fresh) continue;
    const restored = draft !== null && (draft.text ?? text) !== text;
    return {
      path: name,
      savedText: text,
      version: restored ? draft.version : version,
      text: held ?? text,
      locked: draft?.locked ?? [],
      notes,
      restored,
    };
  }
}

/** The address keeps the open file's name. The viewer puts a chart there too, as `text`. */
export function openFromAddress(session: Session): Promise<Opening> {
  const given = new URLSearchParams(location.hash.slice(1));
  const path = given.get("file");
  return path === null ? openFile(session, session.path, session.text) : openFile(session, path, given.get("text"));
}

export const pathInAddress = () => new URLSearchParams(location.hash.slice(1)).get("file");

export function showInAddress(path: string): void {
  history.replaceState(null, "", `#${new URLSearchParams({ file: path }).toString()}`);
}

// Opens a file, or its draft if there is unsaved work.
import { messageOf } from "../../page/words";
import { call, ServerGone, type Session } from "../api";
import type { Draft, Opened, Stamp } from "./calls";
import { draftsOf, leftByThisTab } from "./drafts";

export interface OpenFile {
  path: string;
  /** What the file holds; for a new one, what it was started with. Null if it cannot be read. */
  savedText: string | null;
  /** The version of the file that the editor's text was made from. */
  version: string | null;
}

export interface Opening extends OpenFile {
  text: string;
  locked: string[];
  notes: string[];
  restored: boolean;
  /** The draft that this comes from. */
  source: Stamp | null;
  /** Whether that may be another tab's, and so is to stay as it is until something changes here. */
  borrowed: boolean;
}

/** This tab's own draft comes first, unless another is `chosen`. A draft opens even if its file does not. */
export async function openFile(session: Session, path: string, chosen?: Draft): Promise<Opening> {
  const { all, served } = await draftsOf(session, path);
  const own = leftByThisTab(session, path);
  const newestUnlike = (text: string | null) => all.find((draft) => draft.text !== null && draft.text !== text);
  const from = (draft: Draft | null | undefined) => ({
    path,
    locked: draft?.locked ?? [],
    source: draft ? { id: draft.id, time: draft.time } : null,
    borrowed: !chosen && served.some((each) => each === draft),
  });
  try {
    const { text, version, notes } = await call<Opened>("open", { path });
    const draft = chosen ?? (own ? own.draft : (newestUnlike(text) ?? all[0]));
    const restored = !!draft && (draft.text ?? text) !== text;
    return { ...from(draft), savedText: text, version: restored ? draft.version : version, text: draft?.text ?? text, notes, restored };
  } catch (error) {
    const draft = chosen ?? (own?.draft?.text ? own.draft : newestUnlike(null));
    if (error instanceof ServerGone || !draft?.text) throw error;
    return { ...from(draft), savedText: null, version: draft.version, text: draft.text, notes: [`The file cannot be opened: ${messageOf(error)}`], restored: true };
  }
}

/** A chart from elsewhere takes the first name like `path` that holds no other. */
async function openCopy(session: Session, path: string, text: string): Promise<Opening> {
  for (let number = 1; ; number++) {
    const opening = await openFile(session, number === 1 ? path : path.replace(/(?=\.\w+$)/, `-${number}`));
    if (opening.text === text) return opening;
    if (opening.version === null && !opening.restored) return { ...opening, text, borrowed: false };
  }
}

/** The address keeps the open file's name. The viewer puts a chart there too, as `text`. */
export function openFromAddress(session: Session): Promise<Opening> {
  const given = new URLSearchParams(location.hash.slice(1));
  const path = given.get("file") ?? session.path;
  const text = given.has("file") ? given.get("text") : session.text;
  return text === null ? openFile(session, path) : openCopy(session, path, text);
}

export function showInAddress(path: string): void {
  history.replaceState(null, "", `#${new URLSearchParams({ file: path }).toString()}`);
}

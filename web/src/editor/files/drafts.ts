// Keeps each page's unsaved work apart from that of others, in three places: beside its file, for a
// server that is started again; in the browser, for what is typed while there is no server; and in
// the tab, so that a reload brings back this tab's own.
import { call, type Session } from "../api";
import { withStorage } from "../storage";
import type { Draft, Stamp } from "./calls";

/** One page's place for its draft of one file. */
export interface DraftSlot {
  session: Session;
  path: string;
  id: string;
  /** The draft that its work carries on, and so replaces. */
  source: Stamp | null;
}

const keyOf = (session: Session, path: string, id = "") => `evochart draft ${session.folder}/${path}${id && `\n${id}`}`;

function parsed(json: string | null): Draft[] {
  try {
    const draft = { id: "", ...(JSON.parse(json ?? "") as Partial<Draft>) };
    return (draft.text === null || typeof draft.text === "string") && Array.isArray(draft.locked) && typeof draft.time === "number" ? [draft as Draft] : [];
  } catch {
    return [];
  }
}

function storedDrafts(session: Session, path: string): Draft[] {
  const keys = () => Object.keys(localStorage).filter((key) => `${key}\n`.startsWith(`${keyOf(session, path)}\n`));
  return withStorage(() => keys().flatMap((key) => parsed(localStorage.getItem(key)))) ?? [];
}

/** `all` has the newest draft of each page, newest first. `served` are those beside the file. */
export async function draftsOf(session: Session, path: string): Promise<{ all: Draft[]; served: Draft[] }> {
  const { drafts } = await call<{ drafts: string[] }>("drafts", { path }).catch(() => ({ drafts: [] }));
  const served = drafts.flatMap(parsed);
  const sorted = [...served, ...storedDrafts(session, path)].sort((a, b) => b.time - a.time);
  return { all: sorted.filter((draft) => draft === sorted.find(({ id }) => id === draft.id)), served };
}

/** Null if this tab has not had the file open. Its `draft` is null if it left nothing unsaved. */
export function leftByThisTab(session: Session, path: string): { draft: Draft | null } | null {
  const json = withStorage(() => sessionStorage.getItem(keyOf(session, path)));
  return json === null ? null : { draft: parsed(json)[0] ?? null };
}

const waiting = new Map<string, string | null>();
let sending: Promise<void> = Promise.resolve();

/** Calls reach the server in order, and those overtaken are skipped. */
function share({ session, path, id, source }: DraftSlot, json: string | null): Promise<void> {
  const key = keyOf(session, path, id);
  withStorage(() => {
    if (json) localStorage.setItem(key, json);
    else localStorage.removeItem(key);
    const replaced = storedDrafts(session, path).find((draft) => draft.id === source?.id && draft.time <= source.time);
    if (replaced) localStorage.removeItem(keyOf(session, path, replaced.id));
  });
  waiting.set(key, json);
  const sent = sending.then(async () => {
    const latest = waiting.get(key);
    if (waiting.delete(key)) await call("draft", { path, id, source, draft: latest });
  });
  sending = sent.catch(() => undefined);
  return sent;
}

/** Null forgets the draft. */
export function keepDraft(slot: DraftSlot, draft: Draft | null): Promise<void> {
  const json = draft && JSON.stringify(draft);
  const key = keyOf(slot.session, slot.path);
  withStorage(() => {
    // An older text must not outlast a newer one that does not fit.
    sessionStorage.removeItem(key);
    sessionStorage.setItem(key, json ?? "");
  });
  return share(slot, json);
}

/** Removes another page's draft, unless that page has written it again. */
export function discardDraft(session: Session, path: string, { id, time }: Stamp): Promise<void> {
  return share({ session, path, id: crypto.randomUUID(), source: { id, time } }, null);
}

// Keeps unsaved work in two places: beside its file, for a server that is started again, and in the
// browser, for what is typed while there is no server.
import { call, type Session } from "../api";
import type { Draft } from "./calls";

const keyOf = (session: Session, path: string) => `evochart draft ${session.folder}/${path}`;

function parsed(json: string | null): Draft[] {
  try {
    const draft = JSON.parse(json ?? "") as Partial<Draft>;
    return (draft.text === null || typeof draft.text === "string") && Array.isArray(draft.locked) && typeof draft.time === "number" ? [draft as Draft] : [];
  } catch {
    return [];
  }
}

/** A browser may forbid storage, or have run out of it. */
function withStorage<T>(use: (storage: Storage) => T): T | null {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

export function newestDraft(session: Session, path: string, served: string | null): Draft | null {
  const stored = withStorage((storage) => storage.getItem(keyOf(session, path)));
  return [...parsed(served), ...parsed(stored)].sort((a, b) => b.time - a.time)[0] ?? null;
}

const waiting = new Map<string, string | null>();
let sending: Promise<void> = Promise.resolve();

/** Null forgets the draft. Calls reach the server in order, and those overtaken are skipped. */
export function keepDraft(session: Session, path: string, draft: Draft | null): Promise<void> {
  const json = draft && JSON.stringify(draft);
  withStorage((storage) => (json ? storage.setItem(keyOf(session, path), json) : storage.removeItem(keyOf(session, path))));
  waiting.set(path, json);
  const sent = sending.then(async () => {
    const latest = waiting.get(path);
    if (waiting.delete(path)) await call("draft", { path, draft: latest });
  });
  sending = sent.catch(() => undefined);
  return sent;
}

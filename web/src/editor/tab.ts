// What a tab remembers about the open file, so that a reload does not change it.
import { useEffect } from "preact/hooks";
import { useCurrent } from "../page/hooks";
import type { Session } from "./api";
import { pathInAddress } from "./files/opening";

type Subject = "reference" | "unlocked";

const keyOf = (subject: Subject, session: Session, path: string | null) => `evochart ${subject} ${session.folder}/${path}`;

/** Null if the browser forbids storage, or has run out of it. */
function withStorage<T>(use: (storage: Storage) => T): T | null {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

export function recalled<T>(subject: Subject, session: Session, path: string): T | null {
  return withStorage((storage) => JSON.parse(storage.getItem(keyOf(subject, session, path)) ?? "null") as T | null);
}

/** It is stored again as the page is left, since Save as may have renamed the file. */
export function useRemembering(subject: Subject, session: Session, value: unknown): void {
  const current = useCurrent(JSON.stringify(value));
  useEffect(() => {
    const store = () => withStorage((storage) => storage.setItem(keyOf(subject, session, pathInAddress()), current.current));
    store();
    addEventListener("pagehide", store);
    return () => removeEventListener("pagehide", store);
  }, [current.current]);
}

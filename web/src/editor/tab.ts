// What a tab remembers about the open file, so that a reload does not change it.
import { useEffect } from "preact/hooks";
import { useCurrent } from "../page/hooks";
import type { Session } from "./api";
import { pathInAddress } from "./files/opening";
import { withStorage } from "./storage";

type Subject = "reference" | "unlocked";

const keyOf = (subject: Subject, session: Session, path: string | null) => `evochart ${subject} ${session.folder}/${path}`;

export function recalled<T>(subject: Subject, session: Session, path: string): T | null {
  return withStorage(() => JSON.parse(sessionStorage.getItem(keyOf(subject, session, path)) ?? "null") as T | null);
}

/** It is stored again as the page is left, since Save as may have renamed the file. */
export function useRemembering(subject: Subject, session: Session, value: unknown): void {
  const current = useCurrent(JSON.stringify(value));
  useEffect(() => {
    const store = () => withStorage(() => sessionStorage.setItem(keyOf(subject, session, pathInAddress()), current.current));
    store();
    addEventListener("pagehide", store);
    return () => removeEventListener("pagehide", store);
  }, [current.current]);
}

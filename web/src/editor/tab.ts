// What a tab remembers about the open file, so that a reload does not change it.
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Session } from "./api";
import { withStorage } from "./storage";

type Subject = "reference" | "unlocked" | "stops";

const keyOf = (subject: Subject, session: Session, path: string) => `evochart ${subject} ${session.folder}/${path}`;

export function recalled<T>(subject: Subject, session: Session, path: string): T | null {
  return withStorage(() => JSON.parse(sessionStorage.getItem(keyOf(subject, session, path)) ?? "null") as T | null);
}

/** After Save as, it belongs to the new file and no longer to the old. */
export function useRemembering(subject: Subject, session: Session, path: string, value: unknown): void {
  const [key, json] = [keyOf(subject, session, path), JSON.stringify(value)];
  const lastKey = useRef(key);
  useLayoutEffect(() => {
    withStorage(() => {
      sessionStorage.removeItem(lastKey.current);
      sessionStorage.setItem(key, json);
    });
    lastKey.current = key;
  }, [key, json]);
}

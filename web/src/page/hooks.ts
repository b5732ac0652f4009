// What the pages need to hear from the browser.
import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { wasPointedAt } from "./focus";

/** In whole pixels. Null until the element has been given room. */
export function useSize(element: RefObject<Element>) {
  const [size, setSize] = useState<{ width: number; height: number } | null>(null);
  useLayoutEffect(() => {
    const watched = element.current!;
    const observer = new ResizeObserver(() => {
      const { clientWidth: width, clientHeight: height } = watched;
      if (width > 0 && height > 0) setSize({ width, height });
    });
    observer.observe(watched);
    return () => observer.disconnect();
  }, []);
  return size;
}

/** A canvas cannot follow CSS variables, so it is drawn again when this changes. */
export function useDarkScheme(): boolean {
  const [query] = useState(() => matchMedia("(prefers-color-scheme: dark)"));
  const [dark, setDark] = useState(query.matches);
  useEffect(() => {
    const update = () => setDark(query.matches);
    query.addEventListener("change", update);
    return () => query.removeEventListener("change", update);
  }, []);
  return dark;
}

/** Always holds the newest value, for callbacks that outlive a render. */
export function useCurrent<T>(value: T) {
  const current = useRef(value);
  current.current = value;
  return current;
}

/** Calls `step` at that interval, or never if it is null. */
export function useInterval(milliseconds: number | null, step: () => void) {
  const current = useCurrent(step);
  useEffect(() => {
    if (milliseconds === null) return;
    const timer = setInterval(() => current.current(), milliseconds);
    return () => clearInterval(timer);
  }, [milliseconds]);
}

/** By `KeyboardEvent.key`, with letters in lower case. */
export type Keys = Record<string, (event: KeyboardEvent) => void>;

/** What is typed in a text field, a menu's open list or a dialog is never the page's, nor is a browser's shortcut. */
function actionFor(keys: Keys, event: KeyboardEvent) {
  const typing = event.target instanceof Element && event.target.closest("input:not([type=range], [type=checkbox]), textarea, .cm-editor, option");
  if (typing || document.querySelector("dialog:modal") || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return undefined;
  return keys[event.key.length === 1 ? event.key.toLowerCase() : event.key];
}

/** The arrows that a control has a use for. */
const arrowsOf = (control: Element) => (control.matches("select") ? /^Arrow(Up|Down)$/ : /^Arrow/);

/**
 * Keys that work anywhere on the page. A menu or a slider keeps its arrows if the keyboard led to
 * it, since it then shows that it has the focus. One that was used with the pointer keeps none.
 */
export function useKeys(keys: Keys) {
  const current = useCurrent(keys);
  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent) => {
      const action = actionFor(current.current, event);
      const control = event.target instanceof Element && event.target.closest("select, [type=range], pre");
      if (!action || (control && arrowsOf(control).test(event.key) && !wasPointedAt(control))) return;
      event.preventDefault();
      action(event);
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, []);
}

const modes: RefObject<Keys | null>[] = [];

/**
 * The keys of a mode that the page shows, such as steering; null while it is off. They come before
 * those of whatever has the focus. Only the mode that began last has any.
 */
export function useModeKeys(keys: Keys | null) {
  const current = useCurrent(keys);
  useLayoutEffect(() => {
    if (!keys) return;
    const listen = (event: KeyboardEvent) => {
      const action = modes.at(-1) === current && actionFor(current.current ?? {}, event);
      if (!action) return;
      event.preventDefault();
      event.stopPropagation();
      action(event);
    };
    modes.push(current);
    document.addEventListener("keydown", listen, true);
    return () => {
      modes.splice(modes.indexOf(current), 1);
      document.removeEventListener("keydown", listen, true);
    };
  }, [keys === null]);
}

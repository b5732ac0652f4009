// Takes in what is being typed in a field of the chart, before the text is saved or left.
import { useEffect, useRef } from "preact/hooks";
import { useCurrent } from "../../page/hooks";
import type { EditorModel } from "../model";

const fields = ".canvas-panel input[type=text]";

const refusedField = () => document.querySelector<HTMLElement>(`${fields}[aria-invalid=true]`);
const rendered = () => new Promise((done) => setTimeout(done));

/** A field gives up its value when it is left. The function that this returns throws if that is refused. */
export function useFinishTyping(editor: EditorModel): () => Promise<void> {
  const current = useCurrent(editor);
  return async () => {
    refusedField()?.focus();
    const field = document.querySelector<HTMLElement>(`:is(${fields}, .canvas-panel [data-pending]):focus`);
    const holder = field?.parentElement?.closest<HTMLElement>("[tabindex]");
    field?.blur();
    const taken = await editor.settled();
    await rendered();
    if (document.activeElement === document.body) (field?.isConnected ? field : holder)?.focus();
    if (!taken || refusedField()) throw new Error(`what was typed was refused. ${current.current.remark?.text ?? ""}`);
  };
}

/** Has the browser ask before the page is left, if work is `atRisk` or a field holds some that the text lacks. */
export function useLeavingGuard(atRisk: boolean): void {
  const risk = useCurrent(atRisk);
  const typedIn = useRef<HTMLElement | null>(null);
  useEffect(() => {
    const stop = new AbortController();
    const options = { capture: true, signal: stop.signal };
    const note = ({ target }: Event) => (typedIn.current = target instanceof HTMLElement && target.matches(fields) ? target : null);
    const hold = (event: Event) => {
      const field = typedIn.current === document.activeElement ? typedIn.current : null;
      if (risk.current || field || refusedField() || document.querySelector(`${fields}[aria-busy=true]`)) event.preventDefault();
    };
    addEventListener("input", note, options);
    addEventListener("focusout", () => (typedIn.current = null), options);
    addEventListener("keydown", ({ key }) => (key === "Enter" || key === "Escape") && (typedIn.current = null), options);
    addEventListener("beforeunload", hold, options);
    return () => stop.abort();
  }, []);
}

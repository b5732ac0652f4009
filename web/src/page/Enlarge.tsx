// A button that makes the panel round it fill the window. It or Escape puts the panel back.
//
//   <section class="panel">
//     <header><h2>Replay</h2><Enlarge /></header>
//
// The panel stays where it is in the document, and so keeps its state; it has `data-enlarged` meanwhile.
// Whatever else has a use for Escape goes first, if it calls `preventDefault`.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import "./panels.css";

const outwards = "M9.5 2.5h4v4m0-4-4 4m-3 7h-4v-4m0 4 4-4";
const inwards = "M13.5 6.5h-4v-4m0 4 4-4m-11 7h4v4m0-4-4 4";

export function Enlarge() {
  const button = useRef<HTMLButtonElement>(null);
  const [enlarged, setEnlarged] = useState(false);
  useLayoutEffect(() => {
    if (!enlarged) return;
    const panel = button.current!.closest(".panel")!;
    const { scrollY } = window;
    const mark = (on: boolean) => {
      panel.toggleAttribute("data-enlarged", on);
      document.body.classList.toggle("behind-panel", on);
    };
    const listen = (event: KeyboardEvent) => {
      if (event.key === "Escape" && !event.defaultPrevented && !event.repeat && !document.querySelector("dialog[open]")) setEnlarged(false);
    };
    mark(true);
    addEventListener("keydown", listen);
    return () => {
      removeEventListener("keydown", listen);
      mark(false);
      scrollTo({ top: scrollY });
    };
  }, [enlarged]);
  return (
    <button
      ref={button}
      type="button"
      class="icon-button enlarge"
      aria-label={enlarged ? "Restore" : "Enlarge"}
      title={enlarged ? "Put this panel back (Esc)" : "Fill the window with this panel"}
      onClick={() => setEnlarged(!enlarged)}
    >
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={enlarged ? inwards : outwards} />
      </svg>
    </button>
  );
}

// Panes in a row or a column, with dividers that the reader moves. In a window of 1000 pixels
// or less they stack, each as tall as its panel is.
//
//   <Split name="workspace" direction="row">
//     <Pane label="Text" share={1} least={180}>…</Pane>
//     {playing && <Pane label="Play" share={2} least={280}>…</Pane>}
//   </Split>
//
// It fills a parent that is a flex box. A pane holds one panel, or another Split.
import { type ComponentChildren, Fragment, toChildArray, type VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import "./panels.css";

interface PaneProps {
  /** Unique in its Split. The divider after it is called "Resize" and this. */
  label: string;
  /** Its part of the room, 1 or more, until a divider is moved. With none it is as large as its content. */
  share?: number;
  /** Its smallest size, in pixels. */
  least: number;
  children: ComponentChildren;
}

export function Pane({ share, least, children }: PaneProps) {
  return (
    <div class="pane" data-shared={share ? true : undefined} style={{ "--flex": share ? `${share} 1 0px` : "0 1 auto", "--least": `${least}px` }}>
      {children}
    </div>
  );
}

/** A browser may refuse storage, and sizes then last as long as the page. */
function useShares(key: string, count: number) {
  const [chosen, setChosen] = useState<Record<string, number[] | null>>({});
  const recall = () => {
    try {
      const shares = localStorage.getItem(key)?.split(" ").map(Number);
      return shares?.length === count && shares.every((share) => share > 0) ? shares : null;
    } catch {
      return null;
    }
  };
  const choose = (shares: number[] | null) => {
    setChosen({ ...chosen, [key]: shares });
    try {
      if (shares) localStorage.setItem(key, shares.join(" "));
      else localStorage.removeItem(key);
    } catch {
      return;
    }
  };
  if (!(key in chosen)) chosen[key] = recall();
  return [chosen[key], choose] as const;
}

const axes = {
  row: { side: "width", place: "clientX", divider: "vertical", back: "ArrowLeft", forward: "ArrowRight" },
  column: { side: "height", place: "clientY", divider: "horizontal", back: "ArrowUp", forward: "ArrowDown" },
} as const;
const keyStep = 24;
const sum = (sizes: number[]) => sizes.reduce((total, size) => total + size, 0);

interface SplitProps {
  /** Its class, and the name under which the browser keeps its sizes: one set for each list of panes. */
  name: string;
  direction: keyof typeof axes;
  children: ComponentChildren;
}

export function Split({ name, direction, children }: SplitProps) {
  const panes = (toChildArray(children) as VNode<PaneProps>[]).map(({ props }) => props);
  const [shares, setShares] = useShares(`evochart split ${name}: ${panes.map(({ label }) => label).join(", ")}`, panes.length);
  const element = useRef<HTMLDivElement>(null);
  const grip = useRef<{ place: number; sizes: number[] } | null>(null);
  const [percents, setPercents] = useState<number[]>([]);
  const axis = axes[direction];

  const paneElements = () => [...element.current!.querySelectorAll(":scope > .pane")];
  const measure = () => paneElements().map((pane) => pane.getBoundingClientRect()[axis.side]);
  const inPercent = (sizes: number[]) => sizes.map((size) => (100 * size) / (sum(sizes) || 1));
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => setPercents(inPercent(measure())));
    for (const pane of paneElements()) observer.observe(pane);
    return () => observer.disconnect();
  }, [panes.length]);

  /** Moves the divider after pane `at` by so many pixels, or as far as its two panes allow. */
  const move = (at: number, sizes: number[], pixels: number) => {
    const by = Math.max(panes[at]!.least - sizes[at]!, Math.min(pixels, sizes[at + 1]! - panes[at + 1]!.least));
    setShares(inPercent(sizes.map((size, i) => size + (i === at ? by : i === at + 1 ? -by : 0))));
  };
  const onKey = (at: number, event: KeyboardEvent) => {
    const pixels = { [axis.back]: -keyStep, [axis.forward]: keyStep, Home: -Infinity, End: Infinity }[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (pixels) move(at, measure(), pixels);
    else if (event.key === "Enter") setShares(null);
    else return;
    event.preventDefault();
  };

  return (
    <div ref={element} class={`split split-${direction} ${name}`}>
      {panes.map((pane, at) => (
        <Fragment key={pane.label}>
          <Pane {...pane} share={shares?.[at] ?? pane.share} />
          {at < panes.length - 1 && (
            <div
              class="divider"
              role="separator"
              tabIndex={0}
              aria-label={`Resize ${pane.label}`}
              aria-orientation={axis.divider}
              aria-valuenow={Math.round(percents[at] ?? 0)}
              title="Drag to resize. Double-click to reset."
              onKeyDown={(event) => onKey(at, event)}
              onDblClick={() => setShares(null)}
              onPointerDown={(event) => {
                if (event.button !== 0) return;
                event.currentTarget.setPointerCapture(event.pointerId);
                grip.current = { place: event[axis.place], sizes: measure() };
              }}
              onPointerMove={(event) => grip.current && move(at, grip.current.sizes, event[axis.place] - grip.current.place)}
              onLostPointerCapture={() => (grip.current = null)}
              // The focus stays where the user was typing or steering, and no text is selected.
              onMouseDown={(event) => event.preventDefault()}
            />
          )}
        </Fragment>
      ))}
    </div>
  );
}

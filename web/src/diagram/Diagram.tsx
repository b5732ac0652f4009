// A chart as a statechart diagram that fills its container, with its legend and controls.
import { useRef } from "preact/hooks";
import { useSize } from "../page/hooks";
import "./diagram.css";
import { downloadSvg } from "./drawing/download";
import { Legend } from "./drawing/Legend";
import { PanButtons } from "./viewport/PanButtons";
import { Picture } from "./drawing/Picture";
import { type ChartProps, classes } from "./props";
import { useLayout } from "./layout/useLayout";
import { useViewport, type Viewport } from "./viewport/useViewport";
import { zoomStep } from "./viewport/useZoomKeys";

/** The height kept for the legend and the buttons. A legend that wraps must not change the layout. */
const barHeight = 26;

export function ZoomButtons({ cropped, zoom, fit }: Pick<Viewport, "cropped" | "zoom" | "fit">) {
  return (
    <>
      <button type="button" aria-label="Zoom out" title="Zoom out (-)" onClick={() => zoom(1 / zoomStep)}>
        −
      </button>
      <button type="button" aria-label="Zoom in" title="Zoom in (+, or Ctrl and the wheel)" onClick={() => zoom(zoomStep)}>
        +
      </button>
      <button type="button" class={classes(cropped.length > 0 && "sc-wanted")} title="Fit the chart to the view (0)" onClick={fit}>
        Fit
      </button>
    </>
  );
}

export function Diagram(props: ChartProps) {
  const whole = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLDivElement>(null);
  const picture = useRef<SVGGElement>(null);
  const room = useSize(whole);
  const { drawing, pending, error } = useLayout(props, room && { ...room, height: room.height - barHeight });
  const viewport = useViewport(canvas, drawing?.layout ?? null, useSize(canvas));
  const { camera, moved, handlers } = viewport;

  const download = () => {
    if (!picture.current || !whole.current || !drawing) return;
    downloadSvg(picture.current, drawing.layout, getComputedStyle(whole.current).backgroundColor, drawing.props.name);
  };
  return (
    <div class="sc sc-diagram" ref={whole} aria-busy={pending}>
      <div
        class={classes("sc-canvas", moved && "sc-roaming")}
        ref={canvas}
        tabIndex={0}
        role="group"
        aria-label="Statechart. Plus and minus zoom, 0 fits, and the arrow keys pan to what is out of view."
        {...handlers}
      >
        {error && <p role="alert">This chart could not be drawn, but its tree and text can be read. {error}</p>}
        {drawing && (
          <svg>
            <g class="sc-camera" ref={picture} style={{ transform: `translate(${camera.x}px, ${camera.y}px) scale(${camera.scale})` }}>
              <Picture {...drawing.props} layout={drawing.layout} />
            </g>
          </svg>
        )}
      </div>
      <PanButtons {...viewport} />
      <div class="sc-bar">
        <Legend difference={drawing?.props.difference} usage={drawing?.props.usage} />
        <ZoomButtons {...viewport} />
        <button type="button" aria-label="Download SVG" title="Download the picture" disabled={!drawing} onClick={download}>
          SVG
        </button>
      </div>
    </div>
  );
}

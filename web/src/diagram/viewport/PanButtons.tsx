// Marks each edge of a view beyond which the picture goes on, with a button that goes there.
import type { Viewport } from "./useViewport";

export function PanButtons({ cropped, view, panTo }: Pick<Viewport, "cropped" | "view" | "panTo">) {
  return (
    <div class="sc-edges" style={{ height: view?.height }}>
      {cropped.map((edge) => (
        <div key={edge} class={`sc-edge sc-edge-${edge}`}>
          {/* It vanishes at the picture's end, so it must not hold the focus. */}
          <button
            type="button"
            tabIndex={-1}
            aria-label={`Show more at the ${edge}`}
            title="The chart goes on here. Fit (0) shows all of it."
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => panTo(edge)}
          >
            <svg viewBox="0 0 16 16" aria-hidden="true">
              <path d="m6 3 5 5-5 5" />
            </svg>
          </button>
        </div>
      ))}
    </div>
  );
}

// The keys that zoom, from anywhere on the page.
import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { useCurrent, useKeys } from "../../page/hooks";

export const zoomStep = 1.3;

interface Zoomable {
  element: RefObject<HTMLElement>;
  zoom: (factor: number) => void;
  fit: () => void;
}

const pictures = new Set<{ current: Zoomable }>();

/** The picture that has the focus, or else the one under the pointer, or else all that are shown. */
function meant(): Zoomable[] {
  const shown = [...pictures].map(({ current }) => current).filter(({ element }) => element.current?.checkVisibility({ visibilityProperty: true }));
  const within = (selector: string) => shown.find(({ element }) => element.current!.closest(`.sc${selector}`));
  const one = within(":focus-within") ?? within(":hover");
  return one ? [one] : shown;
}

const zoomBy = (factor: number) => () => meant().forEach(({ zoom }) => zoom(factor));
const keys = { "+": zoomBy(zoomStep), "=": zoomBy(zoomStep), "-": zoomBy(1 / zoomStep), "0": () => meant().forEach(({ fit }) => fit()) };

export function useZoomKeys(picture: Zoomable) {
  const current = useCurrent(picture);
  useLayoutEffect(() => {
    pictures.add(current);
    return () => void pictures.delete(current);
  }, []);
  // Only the first listener gets a key, and acts for all.
  useKeys(keys);
}

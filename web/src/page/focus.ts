// Follows the keyboard's focus, so that it is never lost with a control or a dialog that goes away.

interface Visit {
  control: HTMLElement;
  /** The innermost first. A control that has been removed no longer knows them. */
  ancestors: Element[];
}

const tabStops = ':is(button, select, input, a[href], [tabindex="0"]):not(:disabled, [aria-disabled="true"], [tabindex="-1"])';

/** The controls that have had the focus, the latest first. */
let visits: Visit[] = [];
let pointedAt: Element | null = null;

/** Whether the pointer, and not the keyboard, gave this control the focus. */
export const wasPointedAt = (control: Element) => control.contains(pointedAt);

const isInDialog = ({ control, ancestors }: Visit) => [control, ...ancestors].some((element) => element.matches("dialog"));

/** Where the focus should go from a control that is gone, the best place first. */
function* successors(last: Visit) {
  // It was nowhere before the dialog, and on some button the next Space would do what nobody meant.
  if (visits.every(isInDialog)) return;
  const earlier = visits.map(({ control }) => control);
  if (isInDialog(last)) yield* earlier;
  for (const ancestor of last.ancestors.filter(({ isConnected }) => isConnected)) {
    yield* earlier.filter((control) => ancestor.contains(control));
    yield* ancestor.querySelectorAll<HTMLElement>(tabStops);
  }
}

function restore() {
  const [last] = visits;
  if (!last || last.control.isConnected) return;
  for (const control of successors(last)) {
    if (document.activeElement !== document.body) return;
    control.focus({ preventScroll: true });
  }
}

/**
 * Call it once for a page. When a dialog goes, the focus returns to where it was before. When a
 * control goes, it moves to the nearest one, and among those to the one that had it last.
 */
export function watchFocus(): void {
  addEventListener("focusin", (event) => {
    const [control, ...ancestors] = event.composedPath().filter((node) => node instanceof Element) as [HTMLElement, ...Element[]];
    visits = [{ control, ancestors }, ...visits.filter((visit) => visit.control !== control && visit.control.isConnected)];
    if (!wasPointedAt(control)) pointedAt = null;
  });
  addEventListener("pointerdown", (event) => (pointedAt = event.target as Element), true);
  addEventListener("keydown", (event) => event.key === "Tab" && (pointedAt = null), true);
  // A press on the background puts the focus away on purpose.
  addEventListener("pointerup", () => document.activeElement === document.body && (visits = []), true);
  new MutationObserver(restore).observe(document.body, { childList: true, subtree: true });
}

// A small menu at a point of the window. Escape, a press outside or saving closes it.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { contains, type Point } from "../../diagram/geometry";
import { keyName, nextIn } from "./keyNames";
import { pointOf } from "./useDrag";

const gap = 10;
const steps: Record<string, number> = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

interface PopoverProps {
  title: string;
  /** It hangs below this point, or stands above it where there is no room. */
  at: Point;
  name: string;
  onClose: () => void;
  /** Takes what was entered, when it is left in any way but by Escape. False keeps it open. */
  onLeave?: () => boolean;
  children: ComponentChildren;
}

/** The arrow keys go through its buttons, and a letter to the next that starts with it. */
export function Popover({ title, at, name, onClose, onLeave = () => true, children }: PopoverProps) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current!;
    dialog.showModal();
    const { width, height } = dialog.getBoundingClientRect();
    const top = at.y + height + 2 * gap <= innerHeight ? at.y + gap : at.y - gap - height;
    dialog.style.left = `${Math.max(gap, Math.min(at.x - width / 2, innerWidth - width - gap))}px`;
    dialog.style.top = `${Math.max(gap, top)}px`;
    // Closing gives the focus back.
    return () => dialog.close();
  }, []);
  // It grows by an error's message.
  useLayoutEffect(() => {
    const { top, bottom } = element.current!.getBoundingClientRect();
    if (bottom > innerHeight - gap) element.current!.style.top = `${Math.max(gap, top - (bottom - innerHeight + gap))}px`;
  });
  const leave = () => {
    if (!onLeave()) return false;
    // At once, since the page's shortcuts wait while a dialog is open.
    element.current!.close();
    onClose();
    return true;
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const from = event.target as HTMLElement;
    if (/^Ctrl\+(Shift\+)?S$/.test(keyName(event)) && !leave()) {
      event.preventDefault();
      event.stopPropagation();
    }
    if (from instanceof HTMLInputElement || event.ctrlKey || event.metaKey || event.altKey) return;
    event.stopPropagation();
    const buttons = [...element.current!.querySelectorAll<HTMLElement>("button")];
    const step = steps[event.key];
    const named = buttons.filter((button) => /^\S$/.test(event.key) && button.textContent?.toLowerCase().startsWith(event.key.toLowerCase()));
    const next = step ? nextIn(buttons, from, step) : (named.find((button) => buttons.indexOf(button) > buttons.indexOf(from)) ?? named[0]);
    next?.focus();
    if (next) event.preventDefault();
  };
  return (
    <dialog
      ref={element}
      class={`popover ${name}`}
      aria-label={title}
      onCancel={onClose}
      onKeyDown={onKeyDown}
      onPointerDown={(event) => contains(event.currentTarget.getBoundingClientRect(), pointOf(event)) || leave()}
    >
      <h3>{title}</h3>
      {children}
    </dialog>
  );
}

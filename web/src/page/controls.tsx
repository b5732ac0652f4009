// The small parts that every page is made of.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import "./menu.css";

const icons = {
  play: "M4 2.5v11l9.5-5.5z",
  pause: "M3.5 3h3v10h-3zM9.5 3h3v10h-3z",
  back: "M10 2.5 4.5 8l5.5 5.5 1.2-1.2L6.9 8l4.3-4.3z",
  forward: "M6 2.5 11.5 8 6 13.5l-1.2-1.2L9.1 8 4.8 3.7z",
  previous: "M3 3h2v10H3zM13 3v10L5.5 8z",
  next: "M11 3h2v10h-2zM3 3v10l7.5-5z",
};

interface IconButtonProps {
  icon: keyof typeof icons;
  label: string;
  /** The key that does the same. */
  shortcut?: string;
  disabled?: boolean;
  onClick: () => void;
}

/** Stays focusable when disabled, so that stepping to an end does not lose the keyboard's place. */
export function IconButton({ icon, label, shortcut, disabled = false, onClick }: IconButtonProps) {
  return (
    <button
      class={`icon-button icon-${icon}`}
      title={shortcut ? `${label} (${shortcut})` : label}
      aria-label={label}
      aria-keyshortcuts={shortcut}
      aria-disabled={disabled}
      onClick={() => disabled || onClick()}
    >
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={icons[icon]} />
      </svg>
    </button>
  );
}

interface SwitchProps<T> {
  label: string;
  choices: readonly T[];
  chosen: T;
  onChoose: (choice: T) => void;
}

export function Switch<T extends string>({ label, choices, chosen, onChoose }: SwitchProps<T>) {
  return (
    <div class="switch" role="group" aria-label={label}>
      {choices.map((choice) => (
        <button key={choice} aria-pressed={choice === chosen} onClick={() => onChoose(choice)}>
          {choice}
        </button>
      ))}
    </div>
  );
}

interface MenuProps {
  label: string;
  value: string;
  options: { value: string; text: string }[];
  disabled?: boolean;
  onChoose: (value: string) => unknown;
}

/** Whether a key moves through a closed menu: an arrow or the like, or an option's first letter. */
const browses = ({ key, altKey }: KeyboardEvent) => !altKey && /^(Arrow.+|Page.+|Home|End|\S)$/u.test(key);

/**
 * For choices that do something, and so must not be made in passing. Keys only show an option:
 * Enter or leaving the menu takes it, and Escape drops it. A choice from the open list is taken at once.
 */
export function Menu({ label, value, options, disabled, onChoose }: MenuProps) {
  const [shown, setShown] = useState<{ value: string; taken: boolean } | null>(null);
  const browsing = useRef(false);
  const pending = shown && !shown.taken && shown.value !== value ? shown.value : null;
  useLayoutEffect(() => setShown(null), [value]);
  const take = async (chosen: string) => {
    const taken = { value: chosen, taken: true };
    setShown(taken);
    if (chosen !== value) await onChoose(chosen);
    setShown((now) => (now === taken ? null : now));
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const inList = event.target !== event.currentTarget;
    browsing.current = !inList && browses(event);
    // Escape closes the list, and nothing more.
    if (inList) return event.key === "Escape" && event.stopPropagation();
    if (pending === null || (event.key !== "Enter" && event.key !== "Escape")) return;
    event.preventDefault();
    event.stopPropagation();
    void take(event.key === "Enter" ? pending : value);
  };
  return (
    <select
      class="menu"
      aria-label={label}
      value={shown?.value ?? value}
      disabled={disabled}
      data-pending={pending !== null || undefined}
      onKeyDown={onKeyDown}
      onKeyUp={() => (browsing.current = false)}
      onPointerDown={() => (browsing.current = false)}
      onChange={({ currentTarget }) => (browsing.current ? setShown({ value: currentTarget.value, taken: false }) : take(currentTarget.value))}
      onBlur={({ currentTarget, relatedTarget }) => pending !== null && !currentTarget.contains(relatedTarget as Node | null) && take(pending)}
    >
      {options.map(({ value, text }) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  );
}

export function Empty({ children }: { children: ComponentChildren }) {
  return <p class="empty">{children}</p>;
}

export function Dot({ colour }: { colour: string }) {
  return <i class="dot" style={{ backgroundColor: colour }} />;
}

/** Sets what stands between backticks as code. */
export const withCode = (text: string) => text.split("`").map((part, i) => (i % 2 ? <code>{part}</code> : part));

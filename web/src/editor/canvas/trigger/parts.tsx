// What the rows of the trigger menu are made of.

interface ChipProps {
  label: string;
  help?: string;
  pressed?: boolean | undefined;
  /** Whether it has the focus when the menu opens. */
  first?: boolean;
  onClick: (event: MouseEvent) => void;
}

export function Chip({ label, help, pressed, first = false, onClick }: ChipProps) {
  return (
    <button type="button" class="chip" aria-pressed={pressed} title={help} autofocus={first} onClick={onClick}>
      {label}
    </button>
  );
}

export const submitting = (act: () => unknown) => (event: Event) => {
  event.preventDefault();
  act();
};

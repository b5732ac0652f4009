// The inspector's labelled controls.
import { useId, useLayoutEffect, useState } from "preact/hooks";
import { Menu } from "../../page/controls";
import type { Command } from "./commands";

interface FieldProps {
  label: string;
  value: string;
  /** What it is a field of. What was typed for one thing is never given to another. */
  owner: string | number;
  hint?: string;
  help?: string;
  /** Offered while typing. */
  suggestions?: string[];
  /** Null if it was refused, and then the typing stays to be put right. */
  onEnter: (value: string) => Promise<object | null>;
}

/** Enter or leaving it takes the value, and Escape drops it. */
export function Field({ label, value, owner, hint, help, suggestions = [], onEnter }: FieldProps) {
  const [draft, setDraft] = useState<{ text: string; status: "typed" | "sent" | "refused" } | null>(null);
  useLayoutEffect(() => setDraft(null), [value, owner]);
  const enter = () => {
    // One that was refused is sent again, so that a save never passes over it in silence.
    if (!draft || draft.status === "sent") return;
    if (draft.text.trim() === value) return setDraft(null);
    const sent = { text: draft.text, status: "sent" as const };
    setDraft(sent);
    void onEnter(draft.text.trim()).then((done) => setDraft((now) => (now !== sent ? now : done ? null : { ...sent, status: "refused" })));
  };
  const list = useId();
  return (
    <label class="field field-wide" title={help}>
      <span>{label}</span>
      <input
        type="text"
        value={draft?.text ?? value}
        placeholder={hint}
        list={suggestions.length > 0 ? list : undefined}
        spellcheck={false}
        autocomplete="off"
        aria-label={label}
        aria-invalid={draft?.status === "refused"}
        aria-busy={draft?.status === "sent"}
        onInput={(event) => setDraft({ text: event.currentTarget.value, status: "typed" })}
        onBlur={enter}
        onKeyDown={(event) => {
          if (event.key === "Enter" && !event.isComposing) enter();
          if (event.key !== "Escape" || !draft) return;
          event.stopPropagation();
          setDraft(null);
        }}
      />
      <datalist id={list}>
        {suggestions.map((suggestion) => (
          <option value={suggestion} />
        ))}
      </datalist>
    </label>
  );
}

interface ChoiceProps {
  label: string;
  value: string | undefined;
  choices: string[];
  /** The words for choosing none, if that is allowed. */
  none?: string;
  onChoose: (choice: string | null) => unknown;
}

export function Choice({ label, value = "", choices, none, onChoose }: ChoiceProps) {
  const options = [...(none === undefined ? [] : [{ value: "", text: none }]), ...choices.map((choice) => ({ value: choice, text: choice }))];
  return (
    <label class="field">
      <span>{label}</span>
      <Menu {...{ label, value, options }} onChoose={(choice) => onChoose(choice || null)} />
    </label>
  );
}

/** `before` runs first after a click, to say where the focus is left. The keyboard keeps its place. */
export function CommandButton({ command: { label, key, help, run, pressed }, before }: { command: Command; before?: () => void }) {
  const act = (event: MouseEvent) => {
    if (!run) return;
    if (event.detail > 0) before?.();
    run();
  };
  return (
    <button class="button" title={`${help} (${key})`} aria-disabled={!run} aria-pressed={pressed} onClick={act}>
      {label}
    </button>
  );
}

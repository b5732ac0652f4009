// The trigger menu's condition, which is typed or built from the world's guards and senses.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Quantity, Word } from "../../../documents";
import { described } from "../../../page/words";
import type { Session } from "../../api";
import { comparisonOf, partsOf, withGuardTurned } from "./conditions";
import { Chip, submitting } from "./parts";

interface ConditionRowProps {
  session: Session;
  condition: string;
  onChange: (condition: string) => void;
  onEnter: () => void;
}

export function ConditionRow({ session: { palette, guard_texts, sense_texts }, condition, onChange, onEnter }: ConditionRowProps) {
  const input = useRef<HTMLInputElement>(null);
  const [added, setAdded] = useState(0);
  // The value is selected, to be typed over.
  useLayoutEffect(() => {
    if (added === 0) return;
    input.current!.focus();
    input.current!.setSelectionRange(condition.lastIndexOf(" ") + 1, condition.length);
  }, [added]);

  const parts = partsOf(condition);
  const guardChip = ({ name, help }: Word, index: number) => {
    const guard = guard_texts[index]!;
    const denied = parts.includes(`!${guard}`);
    return <Chip label={denied ? `not ${name}` : name} help={`${help} Press again for its opposite.`} pressed={denied || parts.includes(guard)} onClick={() => onChange(withGuardTurned(condition, guard))} />;
  };
  const senseChip = (sense: Quantity, index: number) => {
    const add = () => {
      onChange([...parts, comparisonOf(sense_texts[index]!, sense)].join(" && "));
      setAdded(added + 1);
    };
    return <Chip label={`${sense.name} <`} help={described(sense)} onClick={add} />;
  };
  const lastSense = condition.split(/[^\p{L}\p{N}_.]+/u).flatMap((word) => palette.senses.find(({ name }) => name === word) ?? []).at(-1);
  return (
    <form aria-label="Guard" onSubmit={submitting(onEnter)}>
      <h4>Only if</h4>
      <div class="chips">
        {palette.guards.map(guardChip)}
        {palette.senses.map(senseChip)}
        <input ref={input} type="text" class="condition" aria-label="Its condition" placeholder="no condition" spellcheck={false} autocomplete="off" value={condition} onInput={(event) => onChange(event.currentTarget.value)} />
        {palette.senses.length > 0 && <p class="sense-help">{lastSense ? `${lastSense.name}: ${described(lastSense)}` : "Pick a sense to compare it with a value."}</p>}
      </div>
    </form>
  );
}

// Asks when a transition fires: on an event, after a time, when a condition holds or at once.
import { useRef, useState } from "preact/hooks";
import type { Point } from "../../../diagram/geometry";
import type { Word } from "../../../documents";
import { withCode } from "../../../page/controls";
import type { Edit, TransitionFields } from "../../api";
import type { CanvasModel } from "../model";
import { Popover } from "../Popover";
import { nameOf } from "../queries";
import { ConditionRow } from "./ConditionRow";
import { Chip, submitting } from "./parts";
import { delayIn, delayRule, TimerRow } from "./TimerRow";

type Trigger = Pick<TransitionFields, "events" | "delay" | "when" | "guard">;

/** The world's, then those that the chart itself hears or raises. */
function eventsOf({ editor, chart }: CanvasModel): Word[] {
  const { events } = editor.session.palette;
  const finishing = chart.states.filter(({ kind, parent }) => kind === "final" && parent > 0).map(({ parent }) => `done.state.${nameOf(chart, parent)}`);
  const own = new Set([...chart.parts.transitions.flatMap((transition) => transition.events), ...finishing]);
  return [...events, ...[...own].filter((name) => !events.some((event) => event.name === name)).map((name) => ({ name, help: "" }))];
}

interface TriggerMenuProps {
  canvas: CanvasModel;
  title: string;
  at: Point;
  /** Null for a transition that is being made. */
  now: Trigger | null;
  editOf: (trigger: Trigger) => Edit;
}

export function TriggerMenu({ canvas, title, at, now, editOf }: TriggerMenuProps) {
  const { editor, chart } = canvas;
  const [condition, setCondition] = useState(now?.guard ?? "");
  const [typedDelay, setTypedDelay] = useState(now?.delay || "15");
  const [typedEvents, setTypedEvents] = useState(now?.events.join(", ") ?? "");
  /** The field that was changed last. */
  const [changed, setChanged] = useState<"events" | "delay" | null>(null);
  const [refusal, setRefusal] = useState<{ text: string } | "by the server" | null>(null);
  const sending = useRef(false);
  const guard = condition.trim();
  const events = typedEvents.split(",").map((name) => name.trim()).filter(Boolean);

  /** What the server may refuse stays in the menu until it has answered, to be put right. */
  const finish = (parts: Partial<Trigger>) => {
    if (sending.current) return;
    const trigger = { events: parts.events ?? [], delay: parts.delay ?? "", when: parts.when ?? false, guard };
    const isSure = /^\d*$/.test(trigger.delay) && (guard === now?.guard || /^(!?\w+)?$/.test(guard));
    const asked = canvas.prompt;
    sending.current = true;
    if (isSure) canvas.dismiss();
    void editor.apply(editOf(trigger)).then((done) => {
      sending.current = false;
      if (done) canvas.ask((open) => (open === asked ? null : open));
      else setRefusal("by the server");
    });
  };
  const takeDelay = () => {
    const delay = delayIn(typedDelay);
    if (delay === null) setRefusal({ text: delayRule });
    else finish({ delay });
    return delay !== null;
  };
  const takeRule = () => (guard ? finish({ when: true }) : setRefusal({ text: "Give the rule a condition first." }));
  const leave = () => {
    if (refusal === "by the server") return true;
    if (changed === "delay") return takeDelay();
    if (changed === "events" && events.length > 0) finish({ events });
    else if (now && guard !== now.guard) finish(now);
    return true;
  };
  const typing = (set: (text: string) => void, field = changed) => (text: string) => {
    set(text);
    setChanged(field);
    setRefusal(null);
  };
  const eventChip = ({ name, help }: Word, index: number) => {
    const heard = now?.events ?? [];
    const toggled = heard.includes(name) ? heard.filter((event) => event !== name) : [...heard, name];
    return <Chip label={name} help={now ? `${help} Shift adds it to the others.` : help} pressed={now?.events.includes(name)} first={index === 0} onClick={(event) => finish({ events: event.shiftKey ? toggled : [name] })} />;
  };
  return (
    <Popover title={title} at={at} name="trigger-menu" onClose={canvas.dismiss} onLeave={leave}>
      <ConditionRow session={editor.session} condition={condition} onChange={typing(setCondition)} onEnter={() => (now ? finish(now) : takeRule())} />
      <div>
        <h4>When</h4>
        <div class="chips">
          <Chip label={`when it holds${!now || now.when ? " ↵" : ""}`} help="Tried on every tick. Nothing happens if its target is active already." pressed={now?.when} onClick={takeRule} />
          <Chip label={guard ? "as soon as it holds" : "at once"} help="With no event and no timer: tried after each of those" onClick={() => finish({})} />
          {now && !now.when && guard !== now.guard && <Chip label="change only the guard ↵" onClick={() => finish(now)} />}
        </div>
      </div>
      <form aria-label="Event" onSubmit={submitting(() => finish({ events }))}>
        <h4>On</h4>
        <div class="chips">
          {eventsOf(canvas).map(eventChip)}
          <input type="text" aria-label="Events, with commas between" placeholder="other events" required spellcheck={false} value={typedEvents} onInput={(event) => typing(setTypedEvents, "events")(event.currentTarget.value)} />
        </div>
      </form>
      {editor.session.timers && <TimerRow chart={chart} now={now?.delay} typed={typedDelay} onType={typing(setTypedDelay, "delay")} onEnter={takeDelay} onPick={(delay) => finish({ delay })} />}
      {refusal && <p role="alert">{withCode(refusal === "by the server" ? (editor.remark?.text ?? "") : refusal.text)}</p>}
    </Popover>
  );
}

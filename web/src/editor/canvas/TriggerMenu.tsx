// Asks when a transition fires: on an event, after a time or at once, and under which guard.
import { useState } from "preact/hooks";
import { clamp, type Point } from "../../diagram/geometry";
import type { Word } from "../../documents";
import { whole } from "../../page/words";
import type { Edit, TransitionFields } from "../api";
import { countIn } from "../count";
import type { CanvasModel } from "./model";
import { Popover } from "./Popover";
import { nameOf } from "./queries";

type Trigger = Pick<TransitionFields, "events" | "after" | "guard">;

const presets = [1, 5, 10, 20, 50];
const mostTicks = 2_000_000_000;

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
  const { palette, guard_texts, timers } = canvas.editor.session;
  const [guard, setGuard] = useState(now?.guard ?? "");
  const [ticks, setTicks] = useState(String(now?.after || 15));
  const [typed, setTyped] = useState(now?.events.join(", ") ?? "");
  /** The field that was changed last. */
  const [changed, setChanged] = useState<"events" | "ticks" | null>(null);
  const [refused, setRefused] = useState(false);
  const finish = (events: string[], after = 0) => {
    canvas.dismiss();
    void canvas.editor.apply(editOf({ events, after, guard }));
  };
  const events = typed.split(",").map((name) => name.trim()).filter(Boolean);
  const takeTicks = () => {
    const after = countIn(ticks, mostTicks);
    if (after === null) setRefused(true);
    else finish([], after);
    return after !== null;
  };
  const leave = () => {
    if (changed === "ticks") return takeTicks();
    if (changed === "events" && events.length > 0) finish(events);
    else if (now && guard !== now.guard) finish(now.events, now.after);
    return true;
  };
  const submit = (act: () => void) => (event: Event) => {
    event.preventDefault();
    act();
  };
  const changeTicks = (text: string) => {
    setTicks(text);
    setChanged("ticks");
    setRefused(false);
  };
  const changeEvents = (text: string) => {
    setTyped(text);
    setChanged("events");
  };
  const step = (by: number) => changeTicks(String(clamp((countIn(ticks, mostTicks) ?? 0) + by, 1, mostTicks)));
  const stepByKey = (event: KeyboardEvent) => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    step(event.key === "ArrowUp" ? 1 : -1);
  };
  const chip = (label: string, pressed: boolean | undefined, act: (event: MouseEvent) => void, help = "", first = false) => (
    <button type="button" class="chip" aria-pressed={pressed} title={help} autofocus={first} onClick={act}>
      {label}
    </button>
  );
  const guardChip = ({ name, help }: Word, index: number) => {
    const plain = guard_texts[index]!;
    const denied = `!${plain}`;
    const next = guard === plain ? denied : guard === denied ? "" : plain;
    return chip(guard === denied ? `not ${name}` : name, guard === plain || guard === denied, () => setGuard(next), `${help} Press again for its opposite.`);
  };
  const eventChip = ({ name, help }: Word, index: number) => {
    const heard = now?.events ?? [];
    const toggled = heard.includes(name) ? heard.filter((event) => event !== name) : [...heard, name];
    return chip(name, now?.events.includes(name), (event) => finish(event.shiftKey ? toggled : [name]), now ? `${help} Shift adds it to the others.` : help, index === 0);
  };
  return (
    <Popover title={title} at={at} name="trigger-menu" onClose={canvas.dismiss} onLeave={leave}>
      {palette.guards.length > 0 && (
        <div role="group" aria-label="Guard">
          <h4>Only if</h4>
          <div class="chips">{palette.guards.map(guardChip)}</div>
        </div>
      )}
      <form aria-label="Event" onSubmit={submit(() => finish(events))}>
        <h4>On</h4>
        <div class="chips">
          {eventsOf(canvas).map(eventChip)}
          <input type="text" aria-label="Events, with commas between" placeholder="other events" required spellcheck={false} value={typed} onInput={(event) => changeEvents(event.currentTarget.value)} />
        </div>
      </form>
      {timers && (
        <form aria-label="Timer" onSubmit={submit(takeTicks)}>
          <h4>After</h4>
          <div class="chips">
            {presets.map((after) => chip(String(after), now ? now.after === after : undefined, () => finish([], after), `After ${after} ticks`))}
            <span class="stepper">
              <button type="button" aria-label="Fewer ticks" onClick={() => step(-1)}>
                −
              </button>
              <input type="text" inputMode="numeric" aria-label="Ticks" aria-invalid={refused} value={ticks} onInput={(event) => changeTicks(event.currentTarget.value)} onKeyDown={stepByKey} />
              <button type="button" aria-label="More ticks" onClick={() => step(1)}>
                +
              </button>
            </span>
            <button class="chip">Set</button>
            {refused && <p role="alert">Give a whole number of ticks, from 1 to {whole(mostTicks)}.</p>}
          </div>
        </form>
      )}
      <div>
        <h4>Or</h4>
        <div class="chips">
          {chip(guard ? `as soon as ${guard}` : "at once", undefined, () => finish([]), "With no event and no timer")}
          {now && guard !== now.guard && chip("change only the guard", undefined, () => finish(now.events, now.after))}
        </div>
      </div>
    </Popover>
  );
}

// The selection's fields, and buttons for what can be done to it.
import type { Activity } from "../../documents";
import { wasPointedAt } from "../../page/focus";
import { counted, described, rangeOf } from "../../page/words";
import type { TransitionFields } from "../api";
import type { Command, Commands } from "./commands";
import { Choice, CommandButton, Field } from "./fields";
import type { CanvasModel } from "./model";
import { activityOn, indexOf, isHistory, isOrdinary, isWithin, nameOf, transitionsFrom, triggerText } from "./queries";
import { comparisonOf } from "./trigger/conditions";

function ArgumentFields({ canvas: { chart, editor }, index, activity }: { canvas: CanvasModel; index: number; activity: Activity | undefined }) {
  const state = chart.states[index]!.name;
  const given = chart.parts.states[index]!.arguments.filter((each) => each.activity === activity?.name);
  return (
    <>
      {activity?.arguments.map((argument) => (
        <Field
          key={argument.name}
          label={`${argument.name} ${rangeOf(argument)}`}
          owner={`${state} ${activity.name}`}
          value={given.find(({ name }) => name === argument.name)?.value ?? ""}
          hint={String(argument.fallback)}
          help={described(argument)}
          suggestions={chart.parts.sliders.filter(({ named }) => named).map(({ label }) => label)}
          onEnter={(value) => editor.apply({ op: "set_argument", state, activity: activity.name, argument: argument.name, value })}
        />
      ))}
    </>
  );
}

function StateFields({ canvas, index }: { canvas: CanvasModel; index: number }) {
  const { chart, editor } = canvas;
  const { apply, session } = editor;
  const shown = chart.states[index]!;
  const state = shown.name;
  const homes = chart.states.filter((other) => isOrdinary(other) && !isWithin(chart, other.name, [state])).map(({ name }) => name);
  const actions = (label: string, when: "entry" | "exit") => (
    <Field label={label} owner={state} value={chart.parts.states[index]![when]} hint="actions" suggestions={session.action_texts} onEnter={(text) => apply({ op: "set_actions", state, [when]: text })} />
  );
  return (
    <>
      <Field label="Name" owner={state} value={state} onEnter={(name) => apply({ op: "rename", state, name })} />
      {isOrdinary(shown) &&
        session.palette.channels.map((channel) => (
          <>
            <Choice
              label={session.palette.channels.length > 1 ? channel.name : "Activity"}
              value={activityOn(shown, channel)}
              choices={channel.activities.map(({ name }) => name)}
              none="none"
              onChoose={(activity) => apply({ op: "set_activity", state, channel: channel.name, activity })}
            />
            <ArgumentFields {...{ canvas, index }} activity={channel.activities.find(({ name }) => name === activityOn(shown, channel))} />
          </>
        ))}
      {!isHistory(shown) && actions("On entry", "entry")}
      {!isHistory(shown) && actions("On exit", "exit")}
      {index > 0 && <Choice label="Inside" value={nameOf(chart, shown.parent)} choices={homes} onChoose={(parent) => apply({ op: "move", states: [state], parent: parent! })} />}
    </>
  );
}

function TransitionFieldsOf({ canvas, transition, open }: { canvas: CanvasModel; transition: number; open: Command }) {
  const { chart, editor } = canvas;
  const { source, targets } = chart.transitions[transition]!;
  const parts = chart.parts.transitions[transition]!;
  const change = (fields: Partial<TransitionFields> & { source?: string; target?: string | null }) => editor.apply({ op: "change_transition", transition, ...fields });
  const names = chart.states.map(({ name }) => name);
  const target = targets.map((at) => names[at]).join(", ");
  const { guard_texts, sense_texts, palette } = editor.session;
  const guards = [...guard_texts.flatMap((guard) => [guard, `!${guard}`]), ...palette.senses.map((sense, at) => comparisonOf(sense_texts[at]!, sense))];
  return (
    <>
      <Choice label="From" value={names[source]} choices={chart.states.filter(isOrdinary).map(({ name }) => name)} onChoose={(name) => change({ source: name! })} />
      <div class="field">
        <span>Trigger</span>
        <button class="button" aria-label={`Trigger: ${triggerText(parts)}`} aria-haspopup="dialog" onClick={() => open.run?.()}>
          {triggerText(parts)}
        </button>
      </div>
      <Field label={parts.when ? "Condition" : "Guard"} owner={transition} value={parts.guard} hint="none" suggestions={guards} onEnter={(guard) => change({ guard })} />
      <Field label="Actions" owner={transition} value={parts.actions} hint="none" suggestions={editor.session.action_texts} onEnter={(actions) => change({ actions })} />
      <Choice label="To" value={target} choices={targets.length > 1 ? [target, ...names] : names} none="no target" onChoose={(name) => change({ target: name })} />
      <Choice label="Kind" value={parts.kind} choices={["local", "external", "internal"]} onChoose={(kind) => change({ kind: kind as TransitionFields["kind"] })} />
    </>
  );
}

function Hints() {
  return (
    <ul class="hints">
      <li>
        <b>Add</b> Drag from the palette into the chart, or onto a state.
      </li>
      <li>
        <b>Connect</b> Drag from the handle on a state's right side.
      </li>
      <li>
        <b>Enclose</b> Draw a rectangle round some states.
      </li>
      <li>
        <b>Change</b> Click a state or an arrow. Drag a state to move it.
      </li>
    </ul>
  );
}

export function Inspector({ canvas, commands }: { canvas: CanvasModel; commands: Commands }) {
  const { chart } = canvas;
  const { states, transition } = canvas.editor.selection;
  const buttons = (...names: (keyof Commands)[]) => names.map((name) => <CommandButton key={name} command={commands[name]} before={canvas.focus} />);
  const content = () => {
    if (transition !== null) {
      const { source } = chart.transitions[transition]!;
      const rivals = transitionsFrom(chart, source);
      return (
        <>
          <div class="fields">
            <TransitionFieldsOf canvas={canvas} transition={transition} open={commands.open} />
          </div>
          <div class="commands">
            {buttons("earlier", "later")}
            <span class="muted">
              Priority {rivals.indexOf(transition) + 1} of {rivals.length} in {nameOf(chart, source)}. The first that matches wins.
            </span>
            {buttons("remove")}
          </div>
        </>
      );
    }
    if (states.length === 0) return <Hints />;
    return (
      <>
        <div class="fields">
          {states.length === 1 ? (
            <StateFields canvas={canvas} index={indexOf(chart, states[0])} />
          ) : (
            <p>
              <b>{counted(states.length, "state")}</b> {states.join(", ")}
            </p>
          )}
        </div>
        <div class="commands">
          {states.length === 1 ? buttons("connect", "setDefault", "child", "region", "enclose", "dissolve") : buttons("enclose", "move")}
          {buttons("lock", "stop", "remove")}
        </div>
      </>
    );
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Escape") return;
    event.preventDefault();
    canvas.focus();
  };
  // A menu that was used with the pointer hands the keys back to the canvas, as the buttons do, once its list has closed.
  const onChange = ({ target }: Event) => target instanceof HTMLSelectElement && wasPointedAt(target) && setTimeout(canvas.focus);
  return (
    <div class="inspector" role="group" aria-label="Inspector" onChange={onChange} onKeyDown={onKeyDown}>
      {content()}
    </div>
  );
}

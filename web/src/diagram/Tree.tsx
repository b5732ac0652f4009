// A chart as an indented tree, with the same marks as the diagram.
import { Dot } from "../page/controls";
import "./diagram.css";
import { Legend } from "./drawing/Legend";
import { type Change, type ChartProps, classes, colourOfLine, signs, withAncestors } from "./props";

function Sign({ change }: { change: Change | null | undefined }) {
  return change ? (
    <b class="sc-sign" role="img" title={change} aria-label={change}>
      {signs[change]}
    </b>
  ) : null;
}

function inWords(label: string, targets: string[]): string {
  return targets.length > 0 ? `${label} → ${targets.join(", ")}` : label;
}

function Transitions({ index, chart, difference, usage, fired }: ChartProps & { index: number }) {
  const rows = chart.transitions.map((transition, at) => {
    if (transition.source !== index) return null;
    const change = difference?.transitions[at];
    const count = usage?.transitions[at];
    const lit = fired?.includes(at);
    const targets = transition.targets.map((target) => chart.states[target]?.name ?? "");
    return (
      <li
        key={at}
        class={classes("sc-row", change && `sc-${change}`, count === 0 && "sc-unused", lit && "sc-lit")}
        data-transition={at}
        data-fired={lit ? "true" : undefined}
      >
        {inWords(transition.label, targets)} <Sign change={change} />
        {count ? <small>fired {count === 1 ? "once" : `${count} times`}</small> : null}
      </li>
    );
  });
  return <>{rows}</>;
}

function Removed({ name, difference }: Pick<ChartProps, "name" | "difference">) {
  return (
    <>
      {difference?.removed_transitions
        .filter((gone) => gone.source === name)
        .map((gone) => (
          <li class="sc-row sc-removed">
            <del>{inWords(gone.label, gone.targets)}</del> <Sign change="removed" />
          </li>
        ))}
      {difference?.removed_states
        .filter((gone) => gone.parent === name)
        .map((gone) => (
          <li class="sc-row sc-removed" data-removed={gone.name}>
            <del>{gone.name}</del> <Sign change="removed" />
          </li>
        ))}
    </>
  );
}

function Branch(props: ChartProps & { index: number; lit: Set<number> }) {
  const { chart, palette, difference, usage, index, lit } = props;
  const state = chart.states[index];
  if (!state) return null;
  const change = difference?.states[index];
  const unused = usage?.states[index] === 0 && "sc-unused";
  const defaults = state.kind === "parallel" ? [] : state.initial.map((at) => chart.states[at]?.name);
  return (
    <li>
      <div
        class={classes("sc-row", change && `sc-${change}`, unused, lit.has(index) && "sc-lit")}
        data-state={state.name}
        data-active={lit.has(index) ? "true" : undefined}
      >
        <strong>{state.name}</strong> <Sign change={change} />
        {state.kind !== "normal" && <small>{state.kind}</small>}
        {defaults.length > 0 && <small>starts in {defaults.join(", ")}</small>}
      </div>
      <ul class={classes(state.kind === "parallel" && "sc-regions")}>
        {state.lines.map((line) => {
          const colour = colourOfLine(line, palette);
          return (
            <li class={classes("sc-row", unused)}>
              {colour && <Dot colour={colour} />}
              {line}
            </li>
          );
        })}
        <Transitions {...props} />
        {chart.states.map((child, at) => child.parent === index && <Branch {...props} key={child.name} index={at} />)}
        <Removed name={state.name} difference={difference} />
      </ul>
    </li>
  );
}

export function Tree(props: ChartProps) {
  return (
    <div class="sc sc-tree">
      <ul class="sc-trunk" tabIndex={0} aria-label="The chart as a tree">
        <Branch {...props} index={0} lit={withAncestors(props.chart, props.active)} />
      </ul>
      <div class="sc-bar">
        <Legend difference={props.difference} usage={props.usage} />
      </div>
    </div>
  );
}

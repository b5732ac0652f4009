// Why the chosen chart works, and what would break it. Pointing at a line lights its part.
import type { ComponentChildren } from "preact";
import type { Assessment, Effect, Explanation, Part, Places, Sweep } from "../../documents";
import { Empty, withCode } from "../../page/controls";
import { type Reference, useDocument } from "../../page/store";
import { capitalised, counted, score } from "../../page/words";
import "./why.css";

type Point = (places: Places | null) => void;

const mostRules = 5;
/** Measuring takes the server a moment, so it is spared the charts that the reader only passes. */
const settleMilliseconds = 400;

const isClear = ({ ci95 }: Effect) => ci95 !== null && (ci95[0] > 0 || ci95[1] < 0);

const percent = (share: number) => (share > 0 && share < 0.005 ? "under 1%" : `${Math.round(100 * share)}%`);

function Line({ places, point, children }: { places: Places; point: Point; children: ComponentChildren }) {
  const [enter, leave] = [() => point(places), () => point(null)];
  return (
    <li class="why-line" tabIndex={0} onMouseEnter={enter} onMouseLeave={leave} onFocus={enter} onBlur={leave}>
      {children}
    </li>
  );
}

function Loss({ loss, effect }: { loss: number; effect: Effect }) {
  const margin = effect.ci95 ? effect.ci95[1] - loss : 0;
  return (
    <span class={isClear(effect) ? "why-figure" : "why-figure muted"}>
      <b>{score(loss)}</b> <small>{margin > 0 && `± ${score(margin)}`}</small>
    </span>
  );
}

function Section({ title, hint, children }: { title: string; hint?: string; children: ComponentChildren[] }) {
  if (children.length === 0) return null;
  return (
    <>
      <h3>
        {title} <span class="muted">{hint}</span>
      </h3>
      <ul>{children}</ul>
    </>
  );
}

function Curve({ sweep, own }: { sweep: Sweep; own: number }) {
  const points = [...sweep.trials, { value: sweep.value, score: own, breaks: [] }].sort((a, b) => a.value - b.value);
  return (
    <span class="why-curve">
      {points.map((point) => (
        <span class={point.value === sweep.value ? "why-own" : point.breaks.length > 0 ? "missed" : ""} title={point.breaks.length > 0 ? `Past the limit on ${point.breaks.join(", ")}` : undefined}>
          <small>{point.value}</small>
          {score(point.score)}
        </span>
      ))}
    </span>
  );
}

function Worth({ part, point }: { part: Part; point: Point }) {
  return (
    <Line places={part} point={point}>
      <Loss loss={part.worth} effect={part} />
      <span>
        {part.kind === "state" ? <b>{part.name}</b> : <code>{part.name}</code>}
        {part.breaks.length > 0 && <span class="muted"> keeps {part.breaks.join(", ")} in its limit</span>}
      </span>
    </Line>
  );
}

function Findings({ explanation, test, point }: { explanation: Explanation; test: Assessment | null; point: Point }) {
  const { states, parts, rules, warnings, notes, episodes } = explanation;
  const leanedOn = rules.filter((rule) => rule.loss > 0 && isClear(rule)).filter((rule, at) => at < mostRules || rule.knife_edge);
  return (
    <>
      {warnings[0] && (
        <p class="why-warning">
          <b>Fragile.</b> {withCode(warnings[0])}.{warnings.length > 1 && ` ${counted(warnings.length - 1, "more weak spot")} below.`}
        </p>
      )}
      <Section title="What it does" hint={`in ${counted(explanation.recorded_episodes, "episode")}`}>
        {states.map(({ name, state, share, sentence }) => (
          <Line places={{ states: [state], transitions: [] }} point={point}>
            <span>
              <b>{name}</b> <span class="muted">{percent(share)} of the time.</span> {withCode(sentence)}
            </span>
          </Line>
        ))}
      </Section>
      <Section title="Worth" hint={`score lost without it, on ${counted(episodes, "episode")}`}>
        {parts
          .filter(({ kind }) => kind !== "number")
          .sort((a, b) => b.worth - a.worth)
          .map((part) => (
            <Worth part={part} point={point} />
          ))}
      </Section>
      <Section title="Numbers" hint="score as each moves">
        {parts.flatMap((part) =>
          part.kind === "number" ? (
            <Line places={part} point={point}>
              <span>
                <code>{part.name}</code> {part.knife_edge && <b class="missed">knife edge</b>}
                <Curve sweep={part} own={explanation.score ?? 0} />
              </span>
            </Line>
          ) : (
            []
          ),
        )}
      </Section>
      <Section title="Rules it leans on" hint="score lost by one step">
        {leanedOn.map((rule) => (
          <li title={capitalised(rule.help)}>
            <Loss loss={rule.loss} effect={rule} />
            <span>
              <code>{rule.key}</code> {rule.value} → {rule.worst_step} {rule.knife_edge && <b class="missed">fragile</b>}
            </span>
          </li>
        ))}
      </Section>
      <Section title="Varied rules" hint="test score under each">
        {(test?.scenarios ?? []).map((scenario) => (
          <li>
            <b>{score(scenario.score)}</b>
            <code>{scenario.label.replaceAll(/(^|, )world\./g, "$1")}</code>
          </li>
        ))}
      </Section>
      <Section title="Not measured">
        {notes.map((note) => (
          <li class="muted">{withCode(capitalised(note))}.</li>
        ))}
      </Section>
    </>
  );
}

interface WhyProps {
  reference: Reference;
  test: Assessment | null;
  /** For an explanation that has only its sentences. */
  advice: ComponentChildren;
  point: Point;
}

export function Why({ reference, test, advice, point }: WhyProps) {
  const { value: explanation, error } = useDocument<Explanation>(reference, settleMilliseconds);
  return (
    <aside class="why" aria-label="Explanation" aria-busy={!explanation && !error} tabIndex={0}>
      {explanation ? <Findings explanation={explanation} test={test} point={point} /> : <Empty>{error ?? "Trying each part…"}</Empty>}
      {explanation?.episodes === 0 && <p class="muted">Its parts were not tried. To try them, run {advice}</p>}
    </aside>
  );
}

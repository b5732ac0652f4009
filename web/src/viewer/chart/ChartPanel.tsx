// The chosen chart as a diagram, a tree or text, and below it the one that it is compared with.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Diagram } from "../../diagram/Diagram";
import { Tree } from "../../diagram/Tree";
import type { Index, Places, Run } from "../../documents";
import { Empty, Switch } from "../../page/controls";
import { Enlarge } from "../../page/Enlarge";
import { sizeOf } from "../../page/words";
import { litAt } from "../../replay/recording";
import { Changes } from "./Changes";
import { EditButton, ExportMenu } from "./EditAndExport";
import { chartCommand, Command, runCommand } from "../commands";
import { forms, type Go, type Place } from "../choice/place";
import { type Side, titleOfSide } from "../choice/sides";
import { Why } from "./Why";
import { chartsWithRoles } from "../choice/within";

interface ChartPanelProps {
  run: Run;
  formats: Index["formats"];
  place: Place;
  sides: Side[];
  tick: number;
  go: Go;
}

/** What is `pointed` at is lit in place of what the replay has active. */
function Picture({ side, run, place, tick, pointed }: ChartPanelProps & { side: Side; pointed: Places | null }) {
  const { subject, leftOut, plays, recording, chartError } = side;
  if (leftOut) {
    return (
      <Empty>
        This file had no room for this chart. To see it, run <Command line={chartCommand(run, "show", leftOut)!} />
      </Empty>
    );
  }
  if (!subject) return <Empty>{chartError ?? "Loading…"}</Empty>;
  const chart = recording?.palette ? recording.chart : subject.chart;
  if (place.form === "Text") return <pre tabIndex={0}>{chart.text}</pre>;
  const Drawing = place.form === "Diagram" ? Diagram : Tree;
  const lit = litAt(recording, tick);
  if (recording?.palette) return <Drawing chart={chart} palette={recording.palette} name={`${run.name}-rival`} {...lit} />;
  // Beside a rival, marks would be read as the differences between the two.
  const marked = !place.changesHidden && place.rival === null;
  return (
    <Drawing
      chart={chart}
      palette={run.palette}
      name={subject.fileName}
      difference={(marked && subject.difference) || undefined}
      usage={plays?.usage}
      active={pointed?.states ?? lit.active}
      fired={pointed?.transitions ?? lit.fired}
    />
  );
}

/** The picked agent's name, if he runs another role's chart. */
const opponentIn = ({ recording }: Side) => recording?.palette && recording.episode.agents?.[recording.agent ?? 0]?.name;

const versions = ["Simplified", "As evolved"] as const;

export function ChartPanel(props: ChartPanelProps) {
  const { run, formats, place, sides, go } = props;
  const [told, setTold] = useState<{ about?: string; remarks: ComponentChildren[] }>({ remarks: [] });
  const { subject } = sides[0]!;
  // News of the run makes a new subject of the same chart, whose remarks must stay.
  const about = subject && `${subject.fileName}\n${subject.chart.text}`;
  const actionProps = { run, subject, onTell: (remarks: ComponentChildren[]) => setTold({ about, remarks }) };
  const alone = place.rival === null && !opponentIn(sides[0]!);
  const explanation = alone ? subject?.explanation : null;
  const explaining = !!explanation && (place.why ?? (run.explained && subject?.key === "champion"));
  // Places belong to one chart, and a line that goes away tells nobody that it was left.
  const [pointing, setPointing] = useState<{ about?: string; places: Places | null }>({ places: null });
  const pointed = explaining && pointing.about === about ? pointing.places : null;

  return (
    <section class="panel chart" aria-label="Chart">
      <header>
        <h2>{titleOfSide(sides[0]!)}</h2>
        {subject && <span class="muted">{sizeOf(subject.chart)}</span>}
        <div class="chart-tools push">
          {[place.choice, place.rival].some((choice) => typeof choice === "number") && (
            <Switch label="Version" choices={versions} chosen={versions[place.evolved ? 1 : 0]} onChoose={(version) => go({ evolved: version === "As evolved" })} />
          )}
          <Switch label="Form" choices={forms} chosen={place.form} onChoose={(form) => go({ form })} />
          {explanation && (
            <button class="button" aria-pressed={explaining} title="Why this chart works, and what would break it" onClick={() => go({ why: !explaining })}>
              Explain
            </button>
          )}
          <EditButton {...actionProps} runNumber={place.run} />
          <ExportMenu {...actionProps} formats={formats} />
        </div>
        <Enlarge />
      </header>
      <div role="status" class="chart-remarks">
        {told.about === about && told.remarks.map((remark) => <p class="notice">{remark}</p>)}
      </div>
      {sides.map((side, at) => (
        <figure>
          {opponentIn(side) ? <h3>The chart of {opponentIn(side)}, who plays against it</h3> : at > 0 && <h3>{titleOfSide(side)}</h3>}
          <div class="explained">
            <div class="picture">
              <Picture {...props} side={side} pointed={pointed} />
            </div>
            {explaining && subject && (
              <div class="why-room">
                <Why
                  reference={explanation}
                  test={chartsWithRoles(run).find(({ role }) => role === subject.choice)?.test ?? null}
                  advice={<Command line={chartCommand(run, "explain", subject) ?? runCommand(run, "explain")} />}
                  point={(places) => setPointing({ about, places })}
                />
              </div>
            )}
          </div>
        </figure>
      ))}
      {subject && alone && (
        <Changes run={run} subject={subject} hidden={place.changesHidden} onHide={(changesHidden) => go({ changesHidden })} />
      )}
    </section>
  );
}

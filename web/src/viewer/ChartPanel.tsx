// The chosen chart as a diagram, a tree or text, and below it the one that it is compared with.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Diagram } from "../diagram/Diagram";
import { Tree } from "../diagram/Tree";
import type { Index, Run } from "../documents";
import { Empty, Switch } from "../page/controls";
import { Enlarge } from "../page/Enlarge";
import { sizeOf } from "../page/words";
import { tickIn } from "../replay/EpisodeView";
import { Changes } from "./Changes";
import { EditButton, ExportMenu } from "./EditAndExport";
import { chartCommand, Command } from "./commands";
import { forms, type Go, type Place } from "./place";
import { type Side, titleOfSide } from "./sides";

interface ChartPanelProps {
  run: Run;
  formats: Index["formats"];
  place: Place;
  sides: Side[];
  tick: number;
  go: Go;
}

function Picture({ side, run, place, tick }: ChartPanelProps & { side: Side }) {
  const { subject, leftOut, plays, recording, chartError } = side;
  if (leftOut) {
    return (
      <Empty>
        This file had no room for this chart. To see it, run <Command line={chartCommand(run, "show", leftOut)!} />
      </Empty>
    );
  }
  if (!subject) return <Empty>{chartError ?? "Loading…"}</Empty>;
  if (place.form === "Text") return <pre tabIndex={0}>{subject.chart.text}</pre>;
  const Drawing = place.form === "Diagram" ? Diagram : Tree;
  const moment = recording?.moments[tickIn(recording, tick)];
  // Beside a rival, marks would be read as the differences between the two.
  const marked = !place.changesHidden && place.rival === null;
  return (
    <Drawing
      chart={subject.chart}
      palette={run.palette}
      name={subject.fileName}
      difference={(marked && subject.difference) || undefined}
      usage={plays?.usage}
      active={moment?.active}
      fired={recording && tick < recording.moments.length ? moment?.fired : undefined}
    />
  );
}

const versions = ["Simplified", "As evolved"] as const;

export function ChartPanel(props: ChartPanelProps) {
  const { run, formats, place, sides, go } = props;
  const [told, setTold] = useState<{ about?: string; remarks: ComponentChildren[] }>({ remarks: [] });
  const { subject } = sides[0]!;
  // News of the run makes a new subject of the same chart, whose remarks must stay.
  const about = subject && `${subject.fileName}\n${subject.chart.text}`;
  const actionProps = { run, subject, onTell: (remarks: ComponentChildren[]) => setTold({ about, remarks }) };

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
          {at > 0 && <h3>{titleOfSide(side)}</h3>}
          <div class="picture">
            <Picture {...props} side={side} />
          </div>
        </figure>
      ))}
      {subject && place.rival === null && (
        <Changes run={run} subject={subject} hidden={place.changesHidden} onHide={(changesHidden) => go({ changesHidden })} />
      )}
    </section>
  );
}

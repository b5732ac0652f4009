// The whole page: which run and chart are chosen, and the panels that show them.
import { useEffect, useRef } from "preact/hooks";
import type { Index } from "../documents";
import { Empty } from "../page/controls";
import { Pane, Split } from "../page/Split";
import { Ancestry } from "./overview/Ancestry";
import { Curve } from "./overview/Curve";
import { RunHeader } from "./overview/RunHeader";
import { Operators } from "./overview/Operators";
import { type Choice, type Go, usePlace } from "./choice/place";
import { RosterMap } from "./overview/Roster";
import { Scores } from "./overview/Scores";
import { ChartAndReplay } from "./ChartAndReplay";
import { useIndex } from "./useIndex";
import { placeWithin } from "./choice/within";

export function Viewer() {
  const { value: index, error } = useIndex();
  if (!index?.runs.length) return <Empty>{error ?? "Loading…"}</Empty>;
  return <Dashboard index={index} error={error} />;
}

function Dashboard({ index, error }: { index: Index; error: string | undefined }) {
  const [asked, ask] = usePlace();
  const { place, misses } = placeWithin(index, asked);
  const go: Go = (changes, continuing) => ask({ ...place, ...changes }, continuing);
  const run = index.runs[place.run]!;
  const begun = run.history.best.length > 0;
  const comparing = place.rival !== null;
  const chooser = { choice: place.choice, onChoose: (choice: Choice) => go({ choice, story: false }) };
  useEffect(() => void (document.title = `${run.name} · evochart`), [run.name]);
  // Two charts get the whole window, and the curve goes above it.
  const screen = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!comparing) return;
    const showCharts = () => screen.current?.scrollIntoView({ block: "end" });
    showCharts();
    return showCharts;
  }, [comparing]);

  return (
    <main>
      <div class="first-screen" ref={screen}>
        <RunHeader runs={index.runs} run={run} outage={error} onRun={(number) => go({ run: number })} />
        {misses.map((miss) => (
          <p class="notice" role="alert">
            {miss}
          </p>
        ))}
        {begun ? (
          <Split name={comparing ? "screen comparing" : "screen"} direction="column">
            <Pane label="overview" share={comparing ? 24 : 30} least={212}>
              <Split name="overview" direction="row">
                <Pane label="curve" share={run.roster ? 42 : 70} least={340}>
                  <Curve runs={index.runs} run={run} place={place} go={go} />
                </Pane>
                {run.roster && (
                  <Pane label="roster" share={32} least={314}>
                    <RosterMap key={place.run} roster={run.roster} {...chooser} />
                  </Pane>
                )}
                <Pane label="test scores" share={run.roster ? 26 : 30} least={330}>
                  <Scores run={run} {...chooser} />
                </Pane>
              </Split>
            </Pane>
            <Pane label="chart and replay" share={comparing ? 76 : 70} least={345}>
              <ChartAndReplay key={place.run} index={index} place={place} go={go} />
            </Pane>
          </Split>
        ) : (
          <Empty>This run has not finished a generation yet.</Empty>
        )}
      </div>
      {begun && (
        <div class="descent">
          <Ancestry ancestry={run.ancestry} measure={run.has_objective ? "objective" : "score"} />
          <Operators operators={run.operators} />
        </div>
      )}
    </main>
  );
}

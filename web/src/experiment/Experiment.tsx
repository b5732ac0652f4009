// An experiment's bands, and below them each group's medians.
import { useState } from "preact/hooks";
import { Empty } from "../page/controls";
import { Enlarge } from "../page/Enlarge";
import { useDocument } from "../page/store";
import { Bands } from "./Bands";
import { Differences } from "./Differences";
import type { Group, Results } from "./document";
import { Medians } from "./Medians";

export function Experiment() {
  const { value: results, error } = useDocument<Results>({ path: "experiment", version: 1 });
  const [hidden, setHidden] = useState<ReadonlySet<Group>>(new Set());
  if (!results) return <Empty>{error}</Empty>;
  const { experiment, caption, groups, differences } = results;
  const toggle = (group: Group) =>
    setHidden(new Set(groups.filter((each) => hidden.has(each) !== (each === group))));

  return (
    <main>
      <h1>{experiment}</h1>
      <p class="muted">{caption}.</p>
      <section class="panel bands">
        <header>
          <h2>The champion's validation score</h2>
          <span class="muted push">Drag to zoom, double-click to go back</span>
          <Enlarge />
        </header>
        <Bands groups={groups} hidden={hidden} />
      </section>
      <Medians groups={groups} hidden={hidden} onToggle={toggle} />
      <Differences pairs={differences} />
    </main>
  );
}

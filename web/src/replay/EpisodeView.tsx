// One chart playing one episode: the map, how everyone on it is, and the log.
import { useMemo, useRef } from "preact/hooks";
import type { Palette } from "../documents";
import { Dot } from "../page/controls";
import { useSize } from "../page/hooks";
import { score, spaced } from "../page/words";
import { AgentPicker } from "./AgentPicker";
import { EventLog } from "./EventLog";
import { type LogEntry, logOf } from "./moments";
import { type Recording, tickIn } from "./recording";
import "./replay.css";
import { Senses } from "./Senses";
import { WorldMap } from "./WorldMap";

/** A view of this many pixels has room for the log beside the map. */
const leastWide = 480;

interface EpisodeViewProps {
  recording: Recording;
  palette: Palette;
  tick: number;
  title: string | null;
  /** Whether it only stands in for one that is loading. */
  stale: boolean;
  /** In place of the whole episode's. */
  log?: LogEntry[] | undefined;
  onJump: (tick: number) => void;
  onPick: (agent: number) => void;
}

export function EpisodeView({ recording, palette: own, tick: clock, title, stale, log, onJump, onPick }: EpisodeViewProps) {
  const { chart, episode, moments, palette = own, agent: picked = 0 } = recording;
  const tick = tickIn(recording, clock);
  const { entities, activities, arguments: given } = moments[tick]!;
  const entries = useMemo(() => log ?? logOf(episode, moments, chart), [recording, log]);
  // There is room for the condition of only one of a squad.
  const isTold = (agent: number) => agent === picked || episode.agents?.filter(({ role }) => role === episode.agents?.[agent]?.role).length === 1;
  const element = useRef<HTMLDivElement>(null);
  const room = useSize(element);
  const wide = room && room.width >= Math.max(leastWide, 1.3 * room.height);
  return (
    <div ref={element} class={wide ? "episode-view episode-view-wide" : "episode-view"} aria-busy={stale}>
      {title && (
        <h3>
          {title}
          <span class="muted">
            {episode.outcome} · {score(episode.score)}
          </span>
        </h3>
      )}
      <WorldMap {...{ episode, moments, tick, picked, onPick }} />
      <AgentPicker {...{ recording, tick, onPick }} />
      <ul class="conditions">
        {activities.map((text, channel) => {
          const activity = palette.channels[channel]?.activities.find(({ name }) => name === episode.texts[text]);
          return (
            activity && (
              <li class="condition-activity" title={activity.help}>
                <Dot colour={activity.colour} />
                {activity.name}
                {given[channel] && <span class="muted"> {given[channel]}</span>}
              </li>
            )
          );
        })}
        {entities.map(([index, , , text, agent = picked]) => {
          const look = episode.looks[index];
          const label = episode.texts[text];
          return (
            isTold(agent) &&
            look &&
            label && (
              <li>
                <Dot colour={look.colour} />
                {spaced(look.name)} <span class="muted">{label.replace(`${look.name} `, "")}</span>
              </li>
            )
          );
        })}
      </ul>
      <Senses names={episode.senses ?? []} moment={moments[tick]!} palette={palette} />
      <EventLog entries={entries} tick={tick} onJump={onJump} />
    </div>
  );
}

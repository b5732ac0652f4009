// The replay of one episode by one or two charts, and the menus that choose them.
import type { Episode, Run } from "../documents";
import { Empty } from "../page/controls";
import { Enlarge } from "../page/Enlarge";
import { useLatest } from "../page/store";
import { capitalised, score, whole } from "../page/words";
import { type Playback, PlaybackControls } from "../replay/playback";
import { EpisodeView } from "../replay/EpisodeView";
import { chartCommand, Command, runCommand } from "./commands";
import type { Choice, Go, Place } from "./choice/place";
import type { Side } from "./choice/sides";
import { bestKey, hasPlays, type NamedChart } from "./choice/subject";
import { chartsWithRoles } from "./choice/within";

interface ReplayPanelProps {
  run: Run;
  place: Place;
  sides: Side[];
  /** As the first side plays them. */
  episodes: Episode[];
  episode: number | undefined;
  playback: Playback;
  go: Go;
}

/** The generations whose best chart is new and has its replays. */
function playableChanges({ changes, playable }: Run, evolved: boolean): number[] {
  const keys = playable && new Set(playable);
  return changes.filter((generation) => keys?.has(bestKey(generation, evolved)) ?? true);
}

const menuLength = 60;

function RivalMenu({ run, place: { choice, rival, evolved }, go }: ReplayPanelProps) {
  const changes = playableChanges(run, evolved);
  const stride = Math.ceil(changes.length / menuLength);
  // Any generation can be a rival: choose it on the curve, and it is listed here.
  const wanted = [choice, rival].filter((each) => typeof each === "number");
  const generations = [...new Set([...changes.filter((_, i) => i % stride === 0), ...wanted])].sort((a, b) => a - b);
  return (
    <select
      class="push rival-menu"
      aria-label="Compare with"
      value={JSON.stringify(rival)}
      onChange={(event) => go({ rival: JSON.parse(event.currentTarget.value) as Choice | null })}
    >
      <option value="null">{rival === null ? "Compare" : "Stop comparing"}</option>
      {chartsWithRoles(run).map(({ role, label }) => (
        <option key={role} value={JSON.stringify(role)}>
          {capitalised(label)}
        </option>
      ))}
      {generations.map((generation) => (
        <option key={generation} value={generation}>
          Generation {whole(generation)}
        </option>
      ))}
    </select>
  );
}

function EpisodeMenu({ episodes, episode, go }: ReplayPanelProps) {
  return (
    <select
      class="episode-menu"
      aria-label="Episode"
      value={episode}
      disabled={episodes.length === 0}
      onChange={(event) => go({ episode: Number(event.currentTarget.value) })}
    >
      {episodes.length === 0 && <option value={episode}>No episodes</option>}
      {episodes.map((each) => (
        <option key={each.number} value={each.number}>
          #{each.number} {each.outcome} · {score(each.score)}
        </option>
      ))}
    </select>
  );
}

function Unrecorded({ run, place, side, named, go }: ReplayPanelProps & { side: Side; named: NamedChart }) {
  if (!run.external && run.playable?.length === 0) return <Empty>There is no replay of this chart.</Empty>;
  const { choice, evolved } = named;
  const since = side.subject?.since ?? null;
  const distance = (generation: number) => Math.abs(generation - Number(choice));
  const nearest = typeof choice === "number" ? playableChanges(run, evolved).sort((a, b) => distance(a) - distance(b))[0] : undefined;
  const line = run.external ? chartCommand(run, "replay", named) : runCommand(run, "view");
  return (
    <Empty>
      {run.external ? "The run" : "This file"} does not hold this chart's replay. {line && ["To watch it, run ", <Command line={line} />]}
      {since !== null && hasPlays(run, bestKey(since, !evolved)) ? (
        <button class="button" onClick={() => go({ evolved: !evolved })}>
          Watch it {evolved ? "simplified" : "as evolved"}
        </button>
      ) : (
        nearest !== undefined && (
          <button class="button" onClick={() => go(choice === place.choice ? { choice: nearest, story: false } : { rival: nearest })}>
            Go to generation {whole(nearest)}
          </button>
        )
      )}
    </Empty>
  );
}

function SideReplay(props: ReplayPanelProps & { side: Side }) {
  const { side, run, sides, playback, go } = props;
  const { subject, plays } = side;
  const recording = useLatest(side.recording);
  const error = side.chartError ?? side.playsError;
  if (error) return <Empty>{error}</Empty>;
  const unrecorded = subject?.plays ? undefined : (subject ?? side.leftOut);
  if (unrecorded) return <Unrecorded {...props} named={unrecorded} />;
  if (plays?.episodes.length === 0) return <Empty>This world draws no frames to replay.</Empty>;
  if (!recording) return <Empty>Loading…</Empty>;
  return (
    <EpisodeView
      recording={recording}
      palette={run.palette}
      tick={playback.tick}
      title={sides.length > 1 ? (subject?.title ?? null) : null}
      stale={recording !== side.recording}
      onJump={playback.seek}
      onPick={(agent) => go({ agent })}
    />
  );
}

export function ReplayPanel(props: ReplayPanelProps) {
  const { place, sides, episodes, episode } = props;
  const playable = sides.some(({ subject }) => subject?.plays);
  return (
    <section class="panel replay" aria-label="Replay">
      <header>
        <h2>Replay</h2>
        <EpisodeMenu {...props} episodes={playable ? episodes : []} />
        <RivalMenu {...props} />
        <Enlarge />
      </header>
      {place.episode !== null && episode !== undefined && episode !== place.episode && (
        <p class="notice">
          Episode {place.episode} is not among the replays, so this is episode {episode}.
        </p>
      )}
      <div class="episode-views">
        {sides.map((side) => (
          <SideReplay {...props} side={side} />
        ))}
      </div>
      {playable && <PlaybackControls {...props.playback} />}
    </section>
  );
}

// One match: its replay, and both sides' charts, lit on the same clock.
import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Diagram } from "../diagram/Diagram";
import type { Chart, Palette, Plays } from "../documents";
import { Empty, Switch } from "../page/controls";
import { Enlarge } from "../page/Enlarge";
import { useDocument, useLatest } from "../page/store";
import { capitalised, score, sizeOf } from "../page/words";
import { EpisodeView } from "../replay/EpisodeView";
import { momentsOf } from "../replay/moments";
import { PlaybackControls, usePlayback } from "../replay/playback";
import { litAt, type Recording, seenBy } from "../replay/recording";
import type { Cell } from "./cell";
import type { Charts, Summary } from "./document";

interface PlayerProps {
  role: string;
  name: string;
  /** Nothing if the world's own code plays the role. */
  drawn: { chart: Chart; palette: Palette } | undefined;
  recording: Recording | undefined;
  tick: number;
  children?: ComponentChildren;
}

const forms = ["Diagram", "Text"] as const;

function Player({ role, name, drawn, recording, tick, children }: PlayerProps) {
  const [form, setForm] = useState<(typeof forms)[number]>("Diagram");
  const agents = recording?.episode.agents?.filter((agent) => agent.role === role) ?? [];
  return (
    <section class="panel player" aria-label={`The chart of ${capitalised(role)}`}>
      <header>
        <h2>{name.startsWith(role) ? name : `${capitalised(role)}: ${name}`}</h2>
        {drawn && <span class="muted">{sizeOf(drawn.chart)}</span>}
        {agents.length > 1 && <span class="muted">lit for {recording?.episode.agents?.[recording.agent ?? 0]?.name}</span>}
        <span class="push">{drawn && <Switch label="Form" choices={forms} chosen={form} onChoose={setForm} />}</span>
        <Enlarge />
      </header>
      <div class="player-chart">
        {!drawn ? <Empty>{children}</Empty> : form === "Text" ? <pre tabIndex={0}>{drawn.chart.text}</pre> : <Diagram {...drawn} name={name} {...litAt(recording, tick)} />}
      </div>
    </section>
  );
}

/** The last match that has loaded whole, so that no replay is shown with another's chart. */
function useMatch(cell: Cell) {
  const charts = useDocument<Charts>({ path: `${cell.side}/charts`, version: 1 });
  const plays = useDocument<Plays>({ path: `${cell.side}/${cell.row}/${cell.rival}`, version: 1 });
  const loaded = useMemo(
    () => charts.value && plays.value && { ...cell, chart: charts.value.charts[cell.row]!, palette: charts.value.palette, episodes: plays.value.episodes },
    [charts.value, plays.value],
  );
  return { match: useLatest(loaded), stale: !loaded, error: charts.error ?? plays.error };
}

export function Match({ summary, cell }: { summary: Summary; cell: Cell }) {
  const { match, stale, error } = useMatch(cell);
  const [number, setNumber] = useState(0);
  // By name, the last first, since agents are numbered anew when the sides change.
  const [picks, setPicks] = useState<string[]>([]);
  const episode = match?.episodes.find((each) => each.number === number) ?? match?.episodes[0];
  const seen = useMemo(() => {
    if (!match || !episode) return undefined;
    const first = { chart: match.chart, episode, moments: momentsOf(episode.frames) };
    const agents = episode.agents ?? [];
    const picked = picks.map((name) => agents.findIndex((agent) => agent.name === name)).filter((agent) => agent >= 0);
    const isRival = (agent: number) => agents[agent]?.rival !== undefined;
    const rival = [...picked, ...agents.keys()].find(isRival);
    return { last: seenBy(first, picked[0] ?? 0), own: seenBy(first, picked.find((agent) => !isRival(agent)) ?? 0), rival: rival === undefined ? undefined : seenBy(first, rival) };
  }, [match, episode, picks]);
  const playback = usePlayback(`${match?.side} ${match?.row} ${match?.rival} ${episode?.number}`, (episode?.frames.length ?? 1) - 1, match?.palette.tick_seconds);
  if (!match || error) return <Empty>{error}</Empty>;

  const { tick } = playback;
  const [side, other] = [summary.roles[match.side]!, summary.roles[1 - match.side]!];
  const onPick = (agent: number) => setPicks([...new Set([episode?.agents?.[agent]?.name ?? "", ...picks])]);
  const players = [
    <Player key={side.role} role={side.role} name={side.cross_play[match.row]!.name} drawn={{ chart: match.chart, palette: match.palette }} recording={seen?.own} tick={tick} />,
    <Player key={other.role} role={other.role} name={side.rivals[match.rival]!} drawn={episode?.rivals?.[0]} recording={seen?.rival} tick={tick}>
      {episode ? `No chart plays ${capitalised(other.role)} here: the world's own script does.` : "With no replay, this page has only the one chart."}
    </Player>,
  ];
  return (
    <>
      <section class="panel match" aria-label="Replay">
        <header>
          <h2>Replay</h2>
          <select aria-label="Episode" value={episode?.number} disabled={!episode} onChange={(event) => setNumber(Number(event.currentTarget.value))}>
            {match.episodes.map((each) => (
              <option key={each.number} value={each.number}>
                #{each.number} {each.outcome} · {score(each.score)}
              </option>
            ))}
          </select>
          {seen && <PlaybackControls {...playback} />}
          <Enlarge />
        </header>
        {seen ? <EpisodeView recording={seen.last} palette={match.palette} title={null} onJump={playback.seek} {...{ tick, stale, onPick }} /> : <Empty>This world draws no frames to replay.</Empty>}
      </section>
      <div class="players">{match.side === 0 ? players : players.toReversed()}</div>
    </>
  );
}

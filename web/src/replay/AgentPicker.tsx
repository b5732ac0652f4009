// The agents of an episode, of whom the picked one has his chart lit.
import type { Recording } from "./recording";

interface AgentPickerProps {
  recording: Recording;
  tick: number;
  onPick: (agent: number) => void;
}

/** Past this many, those who are not there on this tick are left out. */
const mostListed = 12;

export function AgentPicker({ recording: { episode, agent: picked = 0 }, tick, onPick }: AgentPickerProps) {
  const { agents } = episode;
  if (!agents) return null;
  const firstActive = episode.frames.slice(0, tick + 1).findLast(({ active }) => active)?.active ?? [];
  return (
    <div class="switch agents" role="group" aria-label="Agent">
      {agents.map(({ name, first, frames }, at) => {
        const there = at === 0 ? firstActive.length > 0 : tick >= first && tick < first + frames.length;
        return (
          (there || at === picked || agents.length <= mostListed) && (
            <button key={at} aria-pressed={at === picked} data-absent={!there || undefined} title={`Light the chart of ${name}`} onClick={() => onPick(at)}>
              {name}
            </button>
          )
        );
      })}
    </div>
  );
}

// A game that is running from Godot's editor, in turns with the episodes that evochart plays itself.
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { Dot, Empty, Switch } from "../../page/controls";
import { messageOf } from "../../page/words";
import { emptyMoment } from "../../replay/moments";
import { Senses } from "../../replay/Senses";
import { call } from "../api";
import type { Highlights } from "../highlights";
import type { EditorModel } from "../model";
import { PlayPanel } from "../play/PlayPanel";
import { type Game, useGame } from "./api";
import "./game.css";

interface GameProps {
  editor: EditorModel;
  onHighlights: (highlights: Highlights | null) => void;
}

const views = ["Test episodes", "Running game"] as const;

/** It turns to the game whenever one starts. */
export function GameOrPlay({ editor, onHighlights }: GameProps) {
  const game = useGame(editor.playable?.text ?? null);
  const [view, setView] = useState<(typeof views)[number]>(views[0]);
  useEffect(() => void (game && setView(views[1])), [game !== null]);
  return (
    <div class="game-or-play">
      <Switch label="What to watch" choices={views} chosen={view} onChoose={setView} />
      {view === views[0] ? <PlayPanel {...{ editor, onHighlights }} /> : <GamePanel {...{ editor, onHighlights, game }} />}
    </div>
  );
}

function GamePanel({ editor, onHighlights, game }: GameProps & { game: ReturnType<typeof useGame> }) {
  const states = editor.drawn?.chart.states;
  const highlights = useMemo(() => {
    if (!game || !states) return null;
    const leaves = states.filter(({ name }, at) => game.active.includes(name) && states[at + 1]?.parent !== at);
    return { text: game.text ?? "", active: leaves.map(({ name }) => name), fired: game.fired, timers: [] };
  }, [game, states]);
  useLayoutEffect(() => onHighlights(highlights), [highlights]);
  return (
    <section class="panel game-panel" aria-label="Running game">
      {!game ? (
        <Empty>Run the game from Godot’s editor, and its agents appear here. Saving the chart then swaps it into the game.</Empty>
      ) : game.agents.length === 0 ? (
        <Empty>The game is running, with no agent in it just now.</Empty>
      ) : (
        <Watched editor={editor} game={game} />
      )}
    </section>
  );
}

function Watched({ editor, game }: { editor: EditorModel; game: Game }) {
  const { palette } = editor.session;
  const tell = (name: string, request: object) => void call(name, request).catch((error: unknown) => editor.say(messageOf(error), true));
  const agent = game.agents.find(({ id }) => id === game.watched);
  const activities = palette.channels.flatMap((channel) => channel.activities).filter(({ name }) => game.activities.includes(name));
  const known = palette.senses.flatMap(({ name }, at) => (typeof game.senses[at] === "number" ? [{ name, value: Number(game.senses[at].toPrecision(4)) }] : []));
  const { playable } = editor;
  return (
    <>
      <label class="game-agent">
        Agent
        <select value={game.watched} onChange={({ currentTarget }) => tell("game_watch", { agent: currentTarget.value })}>
          {game.agents.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      </label>
      <p class="game-notice" role="status">
        {agent?.takes_saved === false ? (
          "This agent keeps its own chart, as it does not evolve or has another palette."
        ) : game.differs ? (
          <>
            The game runs another chart than this one. Saving swaps it in.{" "}
            {playable && <button onClick={() => tell("game_send", { text: playable.text })}>Swap it in now</button>}
          </>
        ) : game.has_saved ? (
          "The game runs this chart, swapped in. Export it to keep it there."
        ) : (
          "The game runs this chart."
        )}
      </p>
      <p class="game-states" aria-label="Active states">
        {game.active.join(" › ")}
      </p>
      <ul class="conditions">
        {activities.map(({ name, colour, help }) => (
          <li key={name} class="condition-activity" title={help}>
            <Dot colour={colour} />
            {name}
          </li>
        ))}
      </ul>
      <Senses names={known.map(({ name }) => name)} moment={{ ...emptyMoment, senses: known.map(({ value }) => value) }} palette={palette} />
      <ol class="game-log" aria-label="Transitions, newest first">
        {[...game.log].reverse().map(({ number, tick, state, text }) => (
          <li key={number}>
            <span class="event-tick">{tick}</span>
            <span>
              <b>{state}</b> {text}
            </span>
          </li>
        ))}
      </ol>
    </>
  );
}

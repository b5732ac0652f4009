// The calls about a game that is running from Godot's editor, and the page's polling of them.
import { useEffect, useState } from "preact/hooks";
import { useCurrent } from "../../page/hooks";
import { call, retryMilliseconds } from "../api";

/**
 * `game {text, seen}` answers with this, or with `{connected: false}`. `text` is the page's chart or
 * null, and `seen` the last `number` of the log that the page has. `game_watch {agent}` picks an agent
 * by his id, and `game_send {text}` swaps a chart in, as saving it does.
 */
export interface Game {
  connected: true;
  /** `takes_saved` is false for one that does not evolve, or is of another kind than the world's. */
  agents: { id: string; name: string; takes_saved: boolean }[];
  /** Whether the game has the chart that was last saved or sent. */
  has_saved: boolean;
  /** The id of the agent that the rest is about. */
  watched: string;
  /** Whether his chart is other than `text`. */
  differs: boolean;
  /** By name, each before those inside it. */
  active: string[];
  activities: string[];
  /** In the palette's order. */
  senses: (number | null)[];
  /** The latest transitions, oldest first. */
  log: { number: number; tick: number; state: string; text: string }[];
  /** Those of the log after `seen`, as indexes into the transitions of `text`. */
  fired: number[];
}

const watchMilliseconds = 100;
const searchMilliseconds = 500;

/** Null while there is no game. `text` is what its `fired` indexes. */
export function useGame(text: string | null): (Game & { text: string | null }) | null {
  const [game, setGame] = useState<ReturnType<typeof useGame>>(null);
  const latest = useCurrent(text);
  useEffect(() => {
    let wanted = true;
    let timer: ReturnType<typeof setTimeout> | undefined;
    // What fired before the page opened is not lit.
    let seen = Number.MAX_SAFE_INTEGER;
    const ask = async () => {
      const text = latest.current;
      const answer = await call<Game | { connected: false }>("game", { text, seen }).catch(() => null);
      if (!wanted) return;
      setGame(answer?.connected ? { ...answer, text } : null);
      if (answer?.connected) seen = answer.log.at(-1)?.number ?? 0;
      timer = setTimeout(() => void ask(), !answer ? retryMilliseconds : answer.connected ? watchMilliseconds : searchMilliseconds);
    };
    void ask();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, []);
  return game;
}

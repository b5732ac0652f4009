// The whole page: the open file, and the panels that work on it.
import { useEffect, useState } from "preact/hooks";
import { Empty } from "../page/controls";
import { Pane, Split } from "../page/Split";
import { messageOf } from "../page/words";
import { call, type Session } from "./api";
import { CanvasPanel } from "./canvas/CanvasPanel";
import { EvolvePanel } from "./evolve/EvolvePanel";
import { FileBar } from "./files/FileBar";
import { openFromAddress, type Opening } from "./files/opening";
import type { Lights } from "./lights";
import { PlayPanel } from "./play/PlayPanel";
import { ScorePanel } from "./score/ScorePanel";
import { useSheet } from "./sheet";
import { TextPanel } from "./text/TextPanel";

export function Editor() {
  const [shown, setShown] = useState<{ session: Session; opening: Opening; number: number } | null>(null);
  const [error, setError] = useState<string | null>(null);
  useEffect(() => {
    call<Session>("session")
      .then(async (session) => setShown({ session, opening: await openFromAddress(session), number: 0 }))
      .catch((error: unknown) => setError(messageOf(error)));
  }, []);
  if (!shown) return <Empty>{error ?? "Loading…"}</Empty>;
  return <Desk key={shown.number} {...shown} onOpen={(opening) => setShown({ ...shown, opening, number: shown.number + 1 })} />;
}

function Desk({ session, opening, onOpen }: { session: Session; opening: Opening; onOpen: (opening: Opening) => void }) {
  const sheet = useSheet(session, opening);
  const [lights, setLights] = useState<Lights | null>(null);
  return (
    <main class="editor">
      <FileBar sheet={sheet} opening={opening} onOpen={onOpen} />
      <Split name="desk" direction="row">
        <Pane label="text and score" share={23} least={280}>
          <Split name="writing" direction="column">
            <Pane label="text" share={1} least={140}>
              <TextPanel sheet={sheet} lights={lights} />
            </Pane>
            <Pane label="score" least={80}>
              <ScorePanel sheet={sheet} opening={opening} />
            </Pane>
          </Split>
        </Pane>
        <Pane label="chart and evolution" share={53} least={390}>
          <Split name="drawing" direction="column">
            <Pane label="chart" share={1} least={320}>
              <CanvasPanel sheet={sheet} lights={lights} />
            </Pane>
            <Pane label="evolution" least={254}>
              <EvolvePanel sheet={sheet} />
            </Pane>
          </Split>
        </Pane>
        <Pane label="play" share={24} least={290}>
          <PlayPanel sheet={sheet} onLights={setLights} />
        </Pane>
      </Split>
    </main>
  );
}

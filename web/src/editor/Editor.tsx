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
import { GameOrPlay } from "./game/GamePanel";
import type { Highlights } from "./highlights";
import { useEditorModel } from "./model";
import { NumbersPanel } from "./numbers/NumbersPanel";
import { PlayPanel } from "./play/PlayPanel";
import { ScorePanel } from "./score/ScorePanel";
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
  return <Workspace key={shown.number} {...shown} onOpen={(opening) => setShown({ ...shown, opening, number: shown.number + 1 })} />;
}

function Workspace({ session, opening, onOpen }: { session: Session; opening: Opening; onOpen: (opening: Opening) => void }) {
  const editor = useEditorModel(session, opening);
  const [highlights, setHighlights] = useState<Highlights | null>(null);
  return (
    <main class="editor">
      <FileBar editor={editor} opening={opening} onOpen={onOpen} />
      <Split name="workspace" direction="row">
        <Pane label="text and score" share={23} least={280}>
          <Split name="writing" direction="column">
            <Pane label="text" share={1} least={140}>
              <TextPanel editor={editor} highlights={highlights} />
            </Pane>
            {editor.drawn && editor.drawn.chart.parts.sliders.length > 0 && (
              <Pane label="numbers" least={58}>
                <NumbersPanel editor={editor} chart={editor.drawn.chart} />
              </Pane>
            )}
            <Pane label="score" least={80}>
              <ScorePanel editor={editor} opening={opening} />
            </Pane>
          </Split>
        </Pane>
        <Pane label="chart and evolution" share={53} least={390}>
          <Split name="drawing" direction="column">
            <Pane label="chart" share={1} least={320}>
              <CanvasPanel editor={editor} highlights={highlights} />
            </Pane>
            <Pane label="evolution" least={200}>
              <EvolvePanel editor={editor} />
            </Pane>
          </Split>
        </Pane>
        <Pane label="play" share={24} least={290}>
          {session.has_game ? <GameOrPlay editor={editor} onHighlights={setHighlights} /> : <PlayPanel editor={editor} onHighlights={setHighlights} />}
        </Pane>
      </Split>
    </main>
  );
}

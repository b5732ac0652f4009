// The world's activities and the kinds of state, to drag onto the canvas or to click.
import type { Palette } from "../../documents";
import { Dot } from "../../page/controls";
import { addPiece } from "./commands";
import type { Piece } from "./drops";
import type { CanvasModel } from "./model";

const kinds: Piece[] = [
  { label: "State", kind: "normal", help: "A state with no activity. (N)" },
  { label: "History", kind: "history", help: "Leads back to the child that was last active. (H)" },
  { label: "Deep history", kind: "deep history", help: "Leads back to the leaves that were last active. (Shift+H)" },
  { label: "Final", kind: "final", help: "Ends its parent, which raises done.state and the parent's name. (F)" },
];
const symbols = { history: "H", "deep history": "H*", final: "●", normal: "", parallel: "" };

export function activityPieces(palette: Palette): Piece[] {
  return palette.channels
    .flatMap((channel) => channel.activities.map((activity) => ({ channel, activity })))
    .map((doing, at) => ({ label: doing.activity.name, help: doing.activity.help + (at < 9 ? ` (${at + 1})` : ""), doing }));
}

export function PieceFace({ piece: { label, kind = "normal", doing } }: { piece: Piece }) {
  return (
    <>
      {doing ? <Dot colour={doing.activity.colour} /> : <i class={kind === "normal" ? "kind-sign kind-plain" : "kind-sign"} aria-hidden="true">{symbols[kind]}</i>}
      {label}
    </>
  );
}

export function PaletteBar({ canvas }: { canvas: CanvasModel }) {
  const { palette } = canvas.editor.session;
  const pieces = activityPieces(palette);
  const group = (name: string, members: Piece[]) => (
    <div class="piece-group" role="group" aria-label={name}>
      <h3>{name}</h3>
      {members.map((piece) => {
        const tap = () => {
          addPiece(canvas, piece);
          canvas.focus();
        };
        return (
          <button
            class="piece"
            style={{ "--piece": piece.doing?.activity.colour }}
            title={piece.help}
            onPointerDown={(event) => event.button === 0 && canvas.startDrag(event, { kind: "piece", piece }, tap)}
            // A pointer's click has been seen as a tap already.
            onClick={(event) => event.detail === 0 && addPiece(canvas, piece)}
          >
            <PieceFace piece={piece} />
          </button>
        );
      })}
    </div>
  );
  return (
    <div class="palette-bar" role="group" aria-label="Palette">
      {palette.channels.map(({ name }) => group(name, pieces.filter(({ doing }) => doing?.channel.name === name)))}
      {group("states", kinds)}
    </div>
  );
}

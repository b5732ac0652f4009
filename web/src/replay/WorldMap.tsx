// One moment of an episode, drawn from its looks alone.
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Episode } from "../documents";
import { useSize } from "../page/hooks";
import { cellsOf, type Moment } from "./moments";

const trailTicks = 14;

interface WorldMapProps {
  episode: Episode;
  moments: Moment[];
  tick: number;
  /** An agent, who gets a ring if there are several. */
  picked: number;
  onPick: (agent: number) => void;
}

const radiusAt = (cell: number) => Math.max(7, cell * 0.55);

/** One pixel a cell; the browser scales it up. */
function drawGround(canvas: HTMLCanvasElement, episode: Episode) {
  const pen = canvas.getContext("2d")!;
  pen.clearRect(0, 0, episode.width, episode.height);
  cellsOf(episode).forEach((look, cell) => {
    pen.fillStyle = episode.looks[look]?.colour ?? "gray";
    pen.fillRect(cell % episode.width, Math.floor(cell / episode.width), 1, 1);
  });
}

function drawMoment(canvas: HTMLCanvasElement, { episode, moments, tick, picked }: WorldMapProps, width: number) {
  const cell = width / episode.width;
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(cell * episode.height * devicePixelRatio);
  const pen = canvas.getContext("2d")!;
  pen.scale(devicePixelRatio, devicePixelRatio);
  const centre = (x: number, y: number) => [(x + 0.5) * cell, (y + 0.5) * cell] as const;
  const colour = (look: number) => episode.looks[look]?.colour ?? "gray";
  const disc = (look: number, x: number, y: number, radius: number) => {
    pen.fillStyle = colour(look);
    pen.beginPath();
    pen.arc(...centre(x, y), radius, 0, 2 * Math.PI);
    pen.fill();
  };

  for (let age = Math.min(tick, trailTicks); age > 0; age--) {
    pen.globalAlpha = 0.6 * (1 - age / (trailTicks + 1));
    for (const [look, x, y] of moments[tick - age]!.entities) disc(look, x, y, Math.max(1.5, cell / 4));
  }
  pen.globalAlpha = 1;

  const { lines, entities } = moments[tick]!;
  pen.lineWidth = 2;
  for (const [look, fromX, fromY, toX, toY] of lines) {
    pen.strokeStyle = colour(look);
    pen.beginPath();
    pen.moveTo(...centre(fromX, fromY));
    pen.lineTo(...centre(toX, toY));
    pen.stroke();
  }

  const radius = radiusAt(cell);
  pen.font = `bold ${radius * 1.3}px sans-serif`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.strokeStyle = "white";
  pen.lineWidth = 1.25;
  for (const [look, x, y] of entities) {
    disc(look, x, y, radius);
    pen.stroke();
    pen.fillStyle = "white";
    pen.fillText(episode.looks[look]?.glyph ?? "", ...centre(x, y + 0.5 / cell));
  }

  pen.lineWidth = 2;
  for (const [look, x, y] of entities.filter((entity) => entity[4] === picked)) {
    pen.strokeStyle = colour(look);
    pen.beginPath();
    pen.arc(...centre(x, y), radius + 3.5, 0, 2 * Math.PI);
    pen.stroke();
  }
}

/** The nearest within reach of the pointer, and of equals the one on top. */
function agentUnder({ offsetX, offsetY }: MouseEvent, { entities }: Moment, cell: number): number | undefined {
  let nearest = { agent: undefined as number | undefined, distance: radiusAt(cell) + 4 };
  for (const [, x, y, , agent] of entities) {
    const distance = Math.hypot((x + 0.5) * cell - offsetX, (y + 0.5) * cell - offsetY);
    if (agent !== undefined && distance <= nearest.distance) nearest = { agent, distance };
  }
  return nearest.agent;
}

export function WorldMap(props: WorldMapProps) {
  const { episode, moments, tick, picked, onPick } = props;
  const frame = useRef<HTMLDivElement>(null);
  const ground = useRef<HTMLCanvasElement>(null);
  const figures = useRef<HTMLCanvasElement>(null);
  const room = useSize(frame);
  const cell = room ? Math.min(room.width / episode.width, room.height / episode.height) : 0;
  const style = { width: Math.floor(cell * episode.width), height: Math.floor(cell * episode.height) };

  useLayoutEffect(() => drawGround(ground.current!, episode), [episode]);
  useLayoutEffect(() => drawMoment(figures.current!, props, style.width), [moments, tick, picked, style.width]);
  const under = (event: MouseEvent) => agentUnder(event, moments[tick]!, style.width / episode.width);
  const onClick = (event: MouseEvent) => {
    const agent = under(event);
    if (agent !== undefined) onPick(agent);
  };

  return (
    <div ref={frame} class="world-map" style={{ "--shape": episode.width / episode.height }} role="img" aria-label={`The map at tick ${tick}`}>
      <canvas ref={ground} class="world-ground" width={episode.width} height={episode.height} style={style} />
      <canvas ref={figures} style={style} onClick={onClick} onPointerMove={(event) => event.currentTarget.classList.toggle("over-agent", under(event) !== undefined)} />
    </div>
  );
}

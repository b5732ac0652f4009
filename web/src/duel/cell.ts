// The match that is open. It is kept in the URL by its two names, so that it can be shared and gone back to.
import { useLayoutEffect, useState } from "preact/hooks";
import type { Summary } from "./document";

export interface Cell {
  side: number;
  row: number;
  rival: number;
}

/** A side's last champion against the other's. */
export function finalOf({ roles }: Summary, side: number): Cell {
  const { cross_play, rivals } = roles[side]!;
  return { side, row: cross_play.length - 1, rival: rivals.length - 2 };
}

function cellIn(hash: string, summary: Summary): Cell {
  const keys = new URLSearchParams(hash.slice(1));
  const side = Math.max(0, summary.roles.findIndex(({ role }) => role === keys.get("role")));
  const { cross_play, rivals } = summary.roles[side]!;
  const [row, rival] = [cross_play.findIndex(({ name }) => name === keys.get("chart")), rivals.indexOf(keys.get("rival") ?? "")];
  return row < 0 || rival < 0 ? finalOf(summary, side) : { side, row, rival };
}

export function useCell(summary: Summary): [Cell, (cell: Cell) => void] {
  const [cell, setCell] = useState(() => cellIn(location.hash, summary));
  useLayoutEffect(() => {
    const follow = () => setCell(cellIn(location.hash, summary));
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, [summary]);
  const open = (wanted: Cell) => {
    const { role, cross_play, rivals } = summary.roles[wanted.side]!;
    setCell(wanted);
    history.pushState(null, "", `#${new URLSearchParams({ role, chart: cross_play[wanted.row]!.name, rival: rivals[wanted.rival]! })}`);
  };
  return [cell, open];
}

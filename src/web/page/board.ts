// Draws boards. The style sheet moves each tile in from where it was.

import { make, styled } from "./dom.js";
import type { Cells, TilePath, Tiles } from "./types.js";

export const ARROWS: Record<string, string> = { U: "↑", D: "↓", L: "←", R: "→" };

export function sizeOf(tiles: Tiles): number {
  return Math.sqrt(tiles.length);
}

export function rowsOf(tiles: Tiles): Tiles[] {
  const size = sizeOf(tiles);
  return Array.from({ length: size }, (_, row) => tiles.slice(row * size, (row + 1) * size));
}

export function cellsOf(tiles: Tiles): Cells {
  return rowsOf(tiles).map((row) => row.map(String));
}

export function judgeText(cells: Cells): string {
  return `${[cells.length, ...cells.map((row) => row.join(" "))].join("\n")}\n`;
}

/** Gives `element` the game's colours for a tile. */
export function painted<Kind extends HTMLElement>(element: Kind, value: number): Kind {
  element.dataset.tile = value > 2048 ? "more" : String(value);
  return element;
}

/** Where cells are small, 16384 is 16k. */
export function shortened(value: number, from = 10_000): string {
  const unit = value < from ? 0 : Math.floor(Math.log2(value) / 10);
  return `${value / 1024 ** unit}${["", "k", "M", "G", "T"][unit]}`;
}

function tile(size: number, value: number, at: number, from = at, kind = ""): HTMLElement {
  const label = shortened(value, size > 10 ? 1024 : size > 6 ? 10_000 : 1_000_000);
  const [row, column] = [Math.floor(at / size), at % size];
  const element = painted(make("div", `tile ${kind}`, value ? label : ""), value);
  if (value) element.title = String(value);
  return styled(element, {
    row: row + 1,
    column: column + 1,
    down: Math.floor(from / size) - row,
    across: (from % size) - column,
    letters: Math.max(label.length, 2),
  });
}

function fill(home: HTMLElement, tiles: Tiles, shown: HTMLElement[]): HTMLElement {
  const size = sizeOf(tiles);
  styled(home, { size }).replaceChildren(...tiles.map((_, at) => tile(size, 0, at)), ...shown);
  return home;
}

export function draw(home: HTMLElement, tiles: Tiles): HTMLElement {
  const still = tiles.flatMap((value, at) => (value ? [tile(sizeOf(tiles), value, at)] : []));
  return fill(home, tiles, still);
}

/** Tiles that merge slide in, and then the new tile appears over them. */
export function drawMove(home: HTMLElement, before: Tiles, after: Tiles, paths: TilePath[]): void {
  const size = sizeOf(after);
  const merged = new Set(paths.filter(({ merges }) => merges).map(({ to }) => to));
  fill(home, after, [
    ...paths.map(({ from, to }) =>
      tile(size, before[from] ?? 0, to, from, merged.has(to) ? "spent" : "sliding"),
    ),
    ...[...merged].map((at) => tile(size, after[at] ?? 0, at, at, "merged")),
  ]);
}

export function drawUndo(home: HTMLElement, before: Tiles, paths: TilePath[]): void {
  const back = ({ from, to }: TilePath): HTMLElement =>
    tile(sizeOf(before), before[from] ?? 0, from, to, "sliding");
  fill(home, before, paths.map(back));
}

// Edits a board's cells on a grid. Whether they are tiles is for the solver to say.

import { painted } from "./board.js";
import { byId, make, styled } from "./dom.js";
import { words, write } from "./language.js";
import { checkSize } from "./size.js";
import type { Cells, Failure } from "./types.js";

export class Editor {
  #grid = byId("grid");
  #size = byId<HTMLInputElement>("grid-size");
  /** A board that shrinks keeps its outer cells here, in case it grows again. */
  #all: HTMLInputElement[][] = [];
  #cells: HTMLInputElement[][] = [];
  #onEdit: (cells: Cells) => void;

  constructor(onEdit: (cells: Cells) => void) {
    this.#onEdit = onEdit;
    this.#size.oninput = (): void => {
      if (!checkSize("grid-size")) return;
      this.#show(this.#size.valueAsNumber);
      this.#emit();
    };
  }

  load(rows: Cells): void {
    const each = <Item>(item: (index: number) => Item): Item[] =>
      Array.from({ length: Number(this.#size.max) }, (_, index) => item(index));
    this.#all = each((row) => each((column) => this.#cell(rows[row]?.[column] ?? "0")));
    this.#size.valueAsNumber = rows.length;
    checkSize("grid-size");
    this.#show(rows.length);
  }

  /** Marks the cell that `failure` is about, or none. */
  mark(failure: Failure | null): void {
    for (const cell of this.#cells.flat()) cell.ariaInvalid = null;
    if (!failure?.line || !failure.column) return;
    const row = this.#cells[failure.line - 2] ?? [];
    const before = valuesOf(row)
      .join(" ")
      .slice(0, failure.column - 1);
    const cell = row[before.split(" ").length - 1];
    if (cell) cell.ariaInvalid = "true";
  }

  #show(size: number): void {
    this.#cells = this.#all.slice(0, size).map((cells) => cells.slice(0, size));
    write(styled(this.#grid, { size }), () =>
      this.#cells.flatMap((cells, row) =>
        cells.map((cell, column) =>
          Object.assign(cell, { ariaLabel: words.cell(row + 1, column + 1) }),
        ),
      ),
    );
  }

  #cell(tile: string): HTMLInputElement {
    const value = tile === "0" ? "" : tile;
    const cell = Object.assign(make("input", "tile"), { value, inputMode: "numeric" });
    const paint = (): void => {
      styled(painted(cell, Number(cell.value)), { letters: Math.max(cell.value.length, 2) });
    };
    cell.onfocus = (): void => cell.select();
    cell.oninput = (): void => {
      // A separator would shift the rest of the row.
      cell.value = cell.value.replace(/[\s,;|/]/g, "");
      paint();
      this.#emit();
    };
    paint();
    return cell;
  }

  #emit(): void {
    this.#onEdit(this.#cells.map(valuesOf));
  }
}

function valuesOf(cells: HTMLInputElement[]): string[] {
  return cells.map((cell) => cell.value || "0");
}

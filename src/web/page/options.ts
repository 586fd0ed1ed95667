// The reading options, each of which is one of the command's flags.

import { byId, field } from "./dom.js";
import { checkSize } from "./size.js";
import type { Reading } from "./types.js";

/** The value of each field, by its id. */
export type Values = Record<string, string>;

const USUAL: Values = { format: "auto", size: "", encoding: "", "board-field": "", notation: "" };

export class Options {
  constructor() {
    byId("options").oninput = (): void => this.set({});
  }

  values(): Values {
    return Object.fromEntries(Object.keys(USUAL).map((id) => [id, field(id).value]));
  }

  /** Fields that `values` lacks stay as they are. */
  set(values: Values): void {
    for (const [id, value] of Object.entries(values)) if (id in USUAL) field(id).value = value;
    field("size").disabled = field("format").value !== "flat";
    this.areValid();
    // They are mostly folded away, so their heading shows any that are set.
    byId("options-set").textContent = this.#unusual().join(", ");
  }

  /** Fields that `values` lacks go back to the usual. */
  replace(values: Values = {}): void {
    this.set({ ...USUAL, ...values });
  }

  areUsual(): boolean {
    return this.#unusual().length === 0;
  }

  areValid(): boolean {
    return checkSize("size");
  }

  reading(): Reading {
    return {
      format: field("format").value,
      size: field("size").disabled ? null : field("size").valueAsNumber || null,
      board: field("board-field").value.trim() || null,
      exponents: field("notation").value ? field("notation").value === "exponents" : null,
      encoding: field("encoding").value.trim() || null,
    };
  }

  #unusual(): string[] {
    const isSet = ([id, value]: [string, string]): boolean =>
      value !== USUAL[id] && !(id === "size" && field(id).disabled);
    return Object.entries(this.values())
      .filter(isSet)
      .map(([, value]) => value);
  }
}

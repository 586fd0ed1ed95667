// What to solve: the typed text or some files, and the settings.

import { sizeOf } from "./board.js";
import { byId } from "./dom.js";
import { words } from "./language.js";
import {
  type Depth,
  type Failure,
  type Job,
  type Reading,
  type Source,
  type Tiles,
  TYPED,
} from "./types.js";

/** A text area would freeze the page on a longer paste, so that is taken as a file. */
const LONGEST_PASTE = 200_000;
/** Beside a `.in` file, these hold its answer and no board. */
const ANSWERS = /\.(out|ans)$/;
/** As with the command's default, a record that states its own depth is solved at that. */
const USUAL_DEPTH = "stated";
const JUDGE: Reading = {
  format: "judge",
  size: null,
  board: null,
  exponents: null,
  encoding: null,
};

export type Change = "typing" | "files" | "settings";

const field = (id: string): HTMLInputElement => byId<HTMLInputElement>(id);

export class Input {
  #text = byId<HTMLTextAreaElement>("text");
  #files: Source[] = [];

  constructor(onChange: (change: Change) => void) {
    const take = (files: Source[]): void => {
      this.#setFiles(files);
      onChange("files");
    };
    const takeFiles = (files: FileList | null | undefined): void => {
      const names = new Set([...(files ?? [])].map((file) => file.name));
      const holdsAnswers = ({ name }: File): boolean =>
        ANSWERS.test(name) && names.has(name.replace(ANSWERS, ".in"));
      const sources = [...(files ?? [])]
        .filter((file) => !holdsAnswers(file))
        .map((file) => ({ name: file.name, content: file }));
      sources.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
      if (sources.length) take(sources);
    };
    this.#text.oninput = (): void => onChange("typing");
    this.#text.onpaste = (event): void => {
      const pasted = event.clipboardData?.getData("text") ?? "";
      if (pasted.length <= LONGEST_PASTE) return;
      event.preventDefault();
      const { value, selectionStart, selectionEnd } = this.#text;
      const content = value.slice(0, selectionStart) + pasted + value.slice(selectionEnd);
      take([{ name: words.labels.pasted, content }]);
      byId("to-text").focus();
    };
    byId("open").onclick = (): void => field("files").click();
    field("files").onchange = (): void => {
      takeFiles(field("files").files);
      field("files").value = "";
    };
    document.ondragover = document.ondrop = (event): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      takeFiles(event.dataTransfer.files);
    };
    byId("random").onclick = (): void => {
      const seed = Math.ceil(Math.random() * 9999);
      take([{ name: `seed ${seed}`, content: seed }]);
    };
    byId("to-text").onclick = (): void => take([]);
    byId("settings").onchange = byId("solve").onclick = (): void => {
      field("size").disabled = field("format").value !== "flat";
      if (field("size").reportValidity()) onChange("settings");
    };
  }

  /** Replaces the text with a board in judge format. */
  setBoard(text: string): void {
    this.#text.value = text;
    this.#setFiles([]);
    field("format").value = "auto";
    field("notation").value = field("board-field").value = "";
    field("size").disabled = true;
  }

  /** Replaces the text with an edit of `tiles`, if it holds nothing else that would be lost. */
  follow(tiles: Tiles, edited: string): boolean {
    const typed = this.#text.value.trim().split(/\s+/).join();
    const isPlain = typed === `${sizeOf(tiles)},${tiles}` || typed === `${tiles}`;
    if (this.#files.length || !isPlain) return false;
    this.setBoard(edited);
    return true;
  }

  /** A depth that is not on offer is the usual one. */
  setDepth(depth: string): void {
    field("depth").value = depth;
    field("depth").value ||= USUAL_DEPTH;
  }

  depth(): Depth {
    const { value } = field("depth");
    return value === "unlimited" ? null : value === USUAL_DEPTH ? 5 : Number(value);
  }

  job(): Job {
    const reading: Reading = {
      format: field("format").value,
      size: field("size").disabled ? null : field("size").valueAsNumber || null,
      board: field("board-field").value.trim() || null,
      exponents: field("notation").value ? field("notation").value === "exponents" : null,
      encoding: field("encoding").value.trim() || null,
    };
    const sources = this.#files.length ? this.#files : [{ name: TYPED, content: this.#text.value }];
    const usesStatedDepths = field("depth").value === USUAL_DEPTH;
    return {
      sources,
      reading,
      depth: this.depth(),
      usesStatedDepths,
      backend: field("backend").value,
    };
  }

  /** A job of one board in judge format, whatever the input holds. */
  jobFor(content: string): Job {
    return { ...this.job(), sources: [{ name: TYPED, content }], reading: JUDGE };
  }

  /** A way to put the cursor on a fault in the typed text. */
  locate({ line, column }: Failure): (() => void) | null {
    if (this.#files.length || !line || !column) return null;
    return (): void => {
      const lines = this.#text.value.split("\n", line);
      lines.push([...(lines.pop() ?? "")].slice(0, column - 1).join(""));
      const start = lines.join("\n").length;
      this.#text.setSelectionRange(start, start + 1);
      this.#text.focus();
    };
  }

  #setFiles(files: Source[]): void {
    this.#files = files;
    byId("typing").hidden = files.length > 0;
    byId("chosen").hidden = files.length === 0;
    byId("names").textContent = files.map((file) => file.name).join("\n");
  }
}

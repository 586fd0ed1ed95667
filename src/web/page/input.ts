// What to solve: the typed text or some files, and the settings.

import { cellsOf, judgeText, sizeOf } from "./board.js";
import { button, byId, field } from "./dom.js";
import { onFiles } from "./files.js";
import { words } from "./language.js";
import { Options, type Values } from "./options.js";
import { TextBox } from "./text-box.js";
import {
  type Cells,
  type Choice,
  type Depth,
  type Failure,
  type Job,
  type Reading,
  type Source,
  type Tiles,
  TYPED,
} from "./types.js";
import { onlyBoard } from "./wasm.js";

/** As with the command's default, a record that states its own depth is solved at that. */
const USUAL_DEPTH = "stated";
const JUDGE_DEPTH = 5;
const JUDGE: Reading = {
  format: "judge",
  size: null,
  board: null,
  exponents: null,
  encoding: null,
};

export type Change = "typing" | "files" | "settings";

/** All that was typed and chosen, but for files. */
export interface Entered {
  text: string;
  options: Values;
  depth: string;
  backend: string;
}

export class Input {
  readonly options = new Options();
  #box: TextBox;
  #files: Source[] = [];
  #onChange: (change: Change) => void;
  /** The typed text's reading options, while there are files. */
  #typedOptions: Values = {};
  /** The options have read the typed text, so they were meant for that and not for what comes next. */
  #haveOptionsServed = false;

  constructor(onChange: (change: Change) => void) {
    this.#onChange = onChange;
    const take = (files: Source[]): void => this.#take(files);
    this.#box = new TextBox(
      () => onChange("typing"),
      () => this.#haveOptionsServed && this.options.replace(),
      (content) => {
        take([{ name: words.labels.pasted, content }]);
        byId("to-text").focus();
      },
    );
    this.#setFiles(onFiles(take));
    byId("random").onclick = (): void => {
      const seed = Math.ceil(Math.random() * 9999);
      take([{ name: `seed ${seed}`, content: seed }]);
    };
    byId("to-text").onclick = (): void => take([]);
    byId("settings").onchange = byId("solve").onclick = (): void => onChange("settings");
  }

  hasFiles(): boolean {
    return this.#files.length > 0;
  }

  isExample(): boolean {
    return !this.hasFiles() && !this.hasTyped();
  }

  /** Files hide the text, but it is still there. */
  hasTyped(): boolean {
    return !this.#box.isExample();
  }

  entered(): Entered {
    const [depth, backend] = [field("depth").value, field("backend").value];
    const options = this.hasFiles() ? this.#typedOptions : this.options.values();
    return { text: this.#box.text, options, depth, backend };
  }

  /** What is left out is as on a new page, and so is a depth that is not on offer. */
  restore({ text, options, depth = USUAL_DEPTH, backend }: Partial<Entered>): void {
    this.#box.text = text ?? this.#box.example;
    this.#setFiles([]);
    this.options.replace(options);
    if (backend) field("backend").value = backend;
    field("depth").value = depth;
    field("depth").value ||= USUAL_DEPTH;
  }

  /** Notes whether the input has been read with the options as they are now. */
  noteOutcome(isRead: boolean): void {
    if (!this.hasFiles()) this.#haveOptionsServed = isRead && !this.isExample();
  }

  /** The typed board, if there is just one. */
  onlyBoard(): Cells | null {
    if (this.hasFiles() || !this.options.areValid()) return null;
    const tiles = onlyBoard(this.#box.text, this.options.reading());
    return tiles && cellsOf(tiles);
  }

  /** Whether the text is `tiles` and no more, so that an edit can take its place with nothing lost. */
  isJust(tiles: Tiles): boolean {
    const typed = this.#box.text.trim().split(/\s+/).join();
    const isPlain = typed === `${sizeOf(tiles)},${tiles}` || typed === `${tiles}`;
    return isPlain && !this.hasFiles() && this.options.areUsual();
  }

  setBoard(cells: Cells): void {
    this.#box.text = judgeText(cells);
  }

  usesStatedDepths(): boolean {
    return field("depth").value === USUAL_DEPTH;
  }

  /** The chosen depth, or else the one that a record has `stated`. */
  depth(stated: Depth | undefined = JUDGE_DEPTH): Depth {
    const { value } = field("depth");
    return value === "unlimited" ? null : value === USUAL_DEPTH ? stated : Number(value);
  }

  job(): Job {
    return {
      sources: this.hasFiles() ? this.#files : [{ name: TYPED, content: this.#box.text }],
      reading: this.options.reading(),
      depth: this.depth(),
      usesStatedDepths: this.usesStatedDepths(),
      backend: field("backend").value,
    };
  }

  /** A job of one board, whatever the input holds. */
  jobFor(cells: Cells, depth: Depth): Job {
    const sources = [{ name: TYPED, content: judgeText(cells) }];
    return { ...this.job(), sources, reading: JUDGE, depth };
  }

  /** A button for each way to read the input, and one that shows the place of a typed fault. */
  remedies({ line, column, choices = [] }: Failure): HTMLElement[] {
    const choose = (choice: Choice): void => {
      this.options.set({ [choice.option]: choice.value });
      // The button is about to go.
      byId("solve").focus({ preventScroll: true });
      this.#onChange("settings");
    };
    const buttons = choices.map((it) =>
      button("primary", () => choose(it), words.readAs[it.value]),
    );
    if (this.hasFiles() || !line || !column) return buttons;
    return [...buttons, button("", () => this.#box.show(line, column), words.labels.showPlace)];
  }

  /** Reading options stay with the input that they were set for. With no files, that is the text. */
  #take(files: Source[]): void {
    const names = (sources: Source[]): string => sources.map(({ name }) => name).join("/");
    if (!this.hasFiles()) {
      this.#typedOptions = this.#haveOptionsServed ? this.options.values() : {};
      if (this.#haveOptionsServed) this.options.replace();
    } else if (names(files) !== names(this.#files)) {
      this.options.replace(files.length ? {} : this.#typedOptions);
    }
    this.#setFiles(files);
    this.#onChange("files");
  }

  #setFiles(files: Source[]): void {
    this.#files = files;
    byId("typing").hidden = files.length > 0;
    byId("chosen").hidden = files.length === 0;
    byId("names").textContent = files.map((file) => file.name).join("\n");
  }
}

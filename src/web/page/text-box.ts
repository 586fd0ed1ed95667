// The box for typed boards.

import { byId, reveal, wordAt } from "./dom.js";

/** A text area would freeze the page on a longer paste. */
const LONGEST_PASTE = 200_000;
/** A key, or one tile: an edit of the example, and no board to take its place. */
const SMALL_EDIT = /^(.?|\s*\d{1,5}\s*)$/su;

export class TextBox {
  #area = byId<HTMLTextAreaElement>("text");

  /** `onReplace` comes before all the text goes. `onTooLong` is given what the box would have held. */
  constructor(onTyping: () => void, onReplace: () => void, onTooLong: (text: string) => void) {
    this.#area.oninput = onTyping;
    this.#area.onbeforeinput = (event): void => {
      const selected = this.#area.selectionEnd - this.#area.selectionStart;
      if (selected >= this.text.trim().length) onReplace();
      const isEdit = selected > 0 || event.isComposing || SMALL_EDIT.test(event.data ?? "");
      if (isEdit || !this.isExample()) return;
      event.preventDefault();
      this.text = event.data ?? "";
      onTyping();
    };
    this.#area.onpaste = (event): void => {
      const pasted = event.clipboardData?.getData("text") ?? "";
      if (pasted.length <= LONGEST_PASTE) return;
      event.preventDefault();
      const { selectionStart, selectionEnd } = this.#area;
      const around = this.isExample() ? "" : this.text;
      onTooLong(around.slice(0, selectionStart) + pasted + around.slice(selectionEnd));
    };
  }

  get text(): string {
    return this.#area.value;
  }

  set text(text: string) {
    this.#area.value = text;
  }

  get example(): string {
    return this.#area.defaultValue;
  }

  isExample(): boolean {
    return this.text === this.example;
  }

  /** Selects the word at a place, or its whole line if no word is there, and scrolls to it. */
  show(line: number, column: number): void {
    const lines = this.text.split("\n", line);
    const letters = [...(lines.pop() ?? "")];
    const word = wordAt(letters.slice(column - 1).join("")).trim();
    const before = word ? letters.slice(0, column - 1).join("") : "";
    const start = [...lines, before].join("\n").length;
    this.#area.focus({ preventScroll: true });
    this.#area.setSelectionRange(start, start + (word || letters.join("")).length);

    // No browser scrolls to a selection that a script made.
    const { fontSize, fontFamily, lineHeight } = getComputedStyle(this.#area);
    const ruler = document.createElement("canvas").getContext("2d");
    if (ruler) ruler.font = `${fontSize} ${fontFamily}`;
    const across = ruler?.measureText(expanded(before)).width ?? 0;
    const down = lines.length * Number.parseFloat(lineHeight);
    this.#area.scrollTo(across - this.#area.clientWidth / 2, down - this.#area.clientHeight / 3);
    reveal(this.#area);
  }
}

/** With spaces up to each tab stop. */
function expanded(line: string): string {
  const toStop = (text: string): string => text.padEnd((Math.floor(text.length / 8) + 1) * 8);
  return line.split("\t").reduce((text, next) => toStop(text) + next);
}

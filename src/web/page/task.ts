// One kind of background work, with its progress bar, its cancel button and its errors.

import { button, byId, type Content, make, reveal, wordAt } from "./dom.js";
import { count, words, write } from "./language.js";
import { type Failure, type Progress, TYPED } from "./types.js";
import { compiled } from "./wasm.js";
import { CANCELLED, WorkerClient } from "./worker-client.js";

interface Hooks {
  onProgress?: (progress: Progress) => void;
  onFailure?: () => void;
  /** Buttons that help with a failure. */
  remedies?: (failure: Failure) => HTMLElement[];
}

export class Task {
  readonly worker = new WorkerClient(compiled);
  #home: HTMLElement;
  #hooks: Hooks;
  #current: symbol | null = null;

  /** `id` is the element that shows the progress bar, and then any error. */
  constructor(id: string, hooks: Hooks = {}) {
    this.#home = byId(id);
    this.#hooks = hooks;
  }

  /** Gives undefined if `work` fails or is cancelled. It replaces any work under way. */
  async run<Value>(work: (worker: WorkerClient) => Promise<Value>): Promise<Value | undefined> {
    this.clear();
    const own = Symbol();
    this.#current = own;
    const [bar, label] = [make("progress", ""), make("span", "note")];
    this.worker.onProgress = (progress): void => {
      if (progress.done !== null) bar.value = progress.done;
      label.textContent = describe(progress);
      this.#hooks.onProgress?.(progress);
    };
    write(this.#home, () => {
      bar.ariaLabel = words.labels.working;
      const cancel = button("", () => this.#cancel(), words.labels.cancel);
      return [make("div", "busy", bar, label, cancel)];
    });
    try {
      const value = await work(this.worker);
      return this.#end(own, () => []) ? value : undefined;
    } catch (thrown) {
      if (!this.#end(own, () => [this.#describe(thrown as Failure)])) return undefined;
      this.#hooks.onFailure?.();
      // A cell that is being typed in is marked, and matters more than the message.
      if (!document.activeElement?.matches(".tile")) reveal(this.#home);
      return undefined;
    }
  }

  /** Drops any work under way. A message stays. */
  stop(): void {
    if (this.#current) this.clear();
  }

  /** Drops any work under way, and any message. */
  clear(): void {
    if (this.#current) this.worker.stop();
    this.#end(this.#current, () => []);
  }

  /** The button is about to go, so the keyboard's place moves to where it was. */
  #cancel(): void {
    this.#home.tabIndex = -1;
    this.#home.focus();
    this.worker.stop();
  }

  /** Shows `content`, unless a later run has replaced this one. */
  #end(run: symbol | null, content: () => Content[]): boolean {
    if (run !== this.#current) return false;
    this.#current = null;
    write(this.#home, content);
    return true;
  }

  #describe(failure: Failure): HTMLElement {
    const { cause, source, line, column, board, excerpt, advice = [] } = failure;
    const sentence = "kind" in cause ? words.error(cause) : cause[words.code];
    if (failure === CANCELLED) return make("p", "note", sentence);
    const place = [
      source !== TYPED && source,
      line && column && words.place(line, column),
      board && words.boardNumber(count(board)),
    ];
    const box = make("div", "failure", make("strong", "", place.filter(Boolean).join(" · ")));
    box.role = "alert";
    box.append(make("p", "", sentence));
    if (excerpt) {
      const [before, after] = excerpt;
      const word = wordAt(after);
      box.append(make("pre", "", before, make("mark", "", word || " "), after.slice(word.length)));
    }
    box.append(...advice.map((text) => make("p", "", text[words.code])));
    const buttons = this.#hooks.remedies?.(failure) ?? [];
    if (buttons.length) box.append(make("div", "row", ...buttons));
    return box;
  }
}

function describe({ done, boards }: Progress): string {
  if (boards === undefined) return `${Math.floor((done ?? 0) * 100)}%`;
  if (done === null) return words.read(count(boards));
  return words.solving(count(Math.round(done * boards)), count(boards));
}

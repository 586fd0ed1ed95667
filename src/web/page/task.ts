// One kind of background work, with its progress bar, its cancel button and its errors.

import { button, byId, type Content, make } from "./dom.js";
import { count, words, write } from "./language.js";
import { CANCELLED, Remote } from "./remote.js";
import { compiled } from "./rules.js";
import { type Failure, type News, TYPED } from "./types.js";

export class Task {
  readonly remote = new Remote(compiled);
  onNews: (news: News) => void = () => {};
  onFailure: () => void = () => {};
  /** Gives a way to show a failure's place, if there is one. */
  locate: (failure: Failure) => (() => void) | null = () => null;
  #home: HTMLElement;
  #current: symbol | null = null;

  constructor(id: string) {
    this.#home = byId(id);
  }

  /** Gives undefined if `work` fails or is cancelled. It replaces any work under way. */
  async run<Value>(work: (remote: Remote) => Promise<Value>): Promise<Value | undefined> {
    this.clear();
    const own = Symbol();
    this.#current = own;
    const bar = make("progress", "");
    this.remote.onNews = (news): void => {
      bar.value = news.share;
      this.onNews(news);
    };
    write(this.#home, () => {
      bar.ariaLabel = words.labels.working;
      return [
        make(
          "div",
          "busy",
          bar,
          button("", () => this.#cancel(), words.labels.cancel),
        ),
      ];
    });
    try {
      const value = await work(this.remote);
      return this.#end(own, () => []) ? value : undefined;
    } catch (thrown) {
      const failure = thrown as Failure;
      if (this.#end(own, () => [this.#describe(failure)])) this.onFailure();
      return undefined;
    }
  }

  /** Drops any work under way, and any message. */
  clear(): void {
    if (this.#current) this.remote.stop();
    this.#end(this.#current, () => []);
  }

  /** The button is about to go, so the keyboard's place moves to where it was. */
  #cancel(): void {
    this.#home.tabIndex = -1;
    this.#home.focus();
    this.remote.stop();
  }

  #end(run: symbol | null, content: () => Content[]): boolean {
    if (run !== this.#current) return false;
    this.#current = null;
    write(this.#home, content);
    return true;
  }

  #describe(failure: Failure): HTMLElement {
    if (failure === CANCELLED) return make("p", "note", words.labels.cancelled);
    const { source, line, column, board, excerpt } = failure;
    const place = [
      source !== TYPED && source,
      line && column && words.place(line, column),
      board && words.boardNumber(count(board)),
    ];
    const box = make("div", "failure", make("strong", "", place.filter(Boolean).join(" · ")));
    box.role = "alert";
    box.append(make("p", "", words.library(failure.cause)));
    if (excerpt) {
      const [, word = " ", rest = ""] = excerpt[1].match(/^([^\s,\]]+|.)(.*)/s) ?? [];
      box.append(make("pre", "", excerpt[0], make("mark", "", word), rest));
    }
    box.append(...(failure.advice ?? []).map((advice) => make("p", "", words.library(advice))));
    const show = this.locate(failure);
    if (show) box.append(button("", show, words.labels.showPlace));
    return box;
  }
}

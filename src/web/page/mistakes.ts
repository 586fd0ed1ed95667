// "My program printed…", and the test suite.

import { cellsOf, draw, judgeText, sizeOf } from "./board.js";
import { byId, type Content, download, make, reveal, styled } from "./dom.js";
import { words, write } from "./language.js";
import { Task } from "./task.js";
import type { Blame, Depth, Mistake, Row, Test } from "./types.js";

export class Mistakes {
  #task = new Task("blame-task");
  #row: Row | null = null;

  /** `chosenDepth` is for the suite, which needs no board. */
  constructor(chosenDepth: () => Depth) {
    const suiteTask = new Task("suite-task");
    byId("blame-form").onsubmit = (event): void => {
      event.preventDefault();
      void this.#explain(byId<HTMLInputElement>("got").valueAsNumber);
    };
    byId("suite").onclick = async (): Promise<void> => {
      const depth = chosenDepth();
      if (depth === null) return showResult(() => [make("p", "", words.labels.needsDepth)]);
      const archive = await suiteTask.run((worker) => worker.call("suite", depth));
      if (archive) download(`tilemax-suite-depth-${depth}.zip`, archive);
    };
  }

  show(row: Row | null): void {
    this.#row = row;
    byId<HTMLButtonElement>("explain").disabled = !row;
    this.#task.clear();
    write(byId("blame"), () => []);
  }

  async #explain(got: number): Promise<void> {
    if (!this.#row) return;
    const { tiles, depth, answer } = this.#row;
    this.show(this.#row);
    if (got === answer) return showResult(() => [make("p", "", words.right(got))]);
    if (depth === null) return showResult(() => [make("p", "", words.labels.needsDepth)]);
    const blame = await this.#task.run((worker) => worker.call("blame", tiles, depth, got));
    if (blame) showResult(() => describe(blame, got));
  }
}

function showResult(content: () => Content[]): void {
  write(byId("blame"), content);
  reveal(byId("blame"));
}

function describe({ mistakes, others, test, isComplete }: Blame, got: number): Content[] {
  return [
    make("p", "", mistakes.length ? words.mistakes(got, others) : words.noMistake(got)),
    make("ul", "", ...mistakes.map(item)),
    ...(test ? describeTest(test) : []),
    isComplete ? "" : make("p", "note", words.labels.someUntried),
  ];
}

function describeTest({ board, answer, outcomes }: Test): Content[] {
  return [
    make("p", "", words.tellApart(answer)),
    make("pre", "", judgeText(cellsOf(board))),
    ...outcomes.map(([output, names]) => make("p", "note", words.pointsTo(output, names))),
  ];
}

function item({ name, description, departure, board }: Mistake): HTMLElement {
  const element = make("li", "", make("code", "", name), make("p", "", description[words.code]));
  if (departure) element.append(make("p", "departure", departure[words.code]));
  if (board) {
    const picture = make("div", "frame small", draw(make("div", "board"), board));
    styled(picture, { size: sizeOf(board) }).tabIndex = 0;
    element.append(make("details", "", make("summary", "", words.labels.before), picture));
  }
  return element;
}

// Many boards: the histogram and the table. The worker keeps the rows, and gives a page at a time.

import { ARROWS, painted, shortened, sizeOf } from "./board.js";
import { button, byId, download, make, styled } from "./dom.js";
import { count, roughly, words, write } from "./language.js";
import { type Failure, type Row, type Run, TYPED } from "./types.js";
import type { WorkerClient } from "./worker-client.js";

const PAGE_ROWS = 10;

export class Results {
  #worker: WorkerClient;
  #onOpen: (row: Row) => void;
  #page = byId<HTMLInputElement>("page");
  #histogram: Run["histogram"] = [];
  /** The only answer that is listed, if a bar is chosen. */
  #answer: number | null = null;
  #opened = 0;

  constructor(worker: WorkerClient, onOpen: (row: Row) => void) {
    this.#worker = worker;
    this.#onOpen = onOpen;
    this.#page.onchange = (): void => this.#turnTo(this.#page.valueAsNumber);
    byId("csv").onclick = (): Promise<void> => this.#save("csv", "tilemax-answers.csv");
    byId("previous").onclick = (): void => this.#turnTo(this.#page.valueAsNumber - 1);
    byId("next").onclick = (): void => this.#turnTo(this.#page.valueAsNumber + 1);
  }

  show({ histogram, recordsEnding }: Run, opened: number): void {
    byId("records").hidden = recordsEnding === null;
    byId("records").onclick = (): Promise<void> =>
      this.#save("records", `tilemax-records.${recordsEnding}`);
    write(byId("download-task"), () => []);
    [this.#histogram, this.#answer, this.#opened] = [histogram, null, opened];
    const tallest = Math.max(...histogram.map(([, boards]) => boards));
    write(byId("histogram"), () =>
      histogram.map(([answer, boards]) => this.#bar(answer, boards, tallest)),
    );
    this.#turnTo(Math.floor(opened / PAGE_ROWS) + 1);
    byId("results").hidden = false;
  }

  hide(): void {
    byId("results").hidden = true;
  }

  async #save(kind: "csv" | "records", name: string): Promise<void> {
    const control = byId(kind);
    if (control.ariaBusy) return;
    control.ariaBusy = "true";
    await this.#worker.call(kind).then(
      (file) => download(name, file),
      ({ cause }: Failure) =>
        "kind" in cause
          ? this.hide()
          : write(byId("download-task"), () => [make("p", "failure", cause[words.code])]),
    );
    control.ariaBusy = null;
  }

  #bar(answer: number, boards: number, tallest: number): HTMLElement {
    const choose = (): void => {
      this.#answer = this.#answer === answer ? null : answer;
      for (const other of byId("histogram").children) {
        other.ariaPressed = String(other === bar && this.#answer !== null);
      }
      this.#turnTo(1);
    };
    const height = styled(painted(make("span", "height"), answer), { share: boards / tallest });
    const bar = button(
      "bar",
      choose,
      make("small", "", roughly(boards)),
      height,
      shortened(answer),
    );
    bar.title = bar.ariaLabel = words.bar(answer, count(boards));
    bar.ariaPressed = String(answer === this.#answer);
    return bar;
  }

  #turnTo(wanted: number): void {
    const listed = this.#histogram.filter(([answer]) => (this.#answer ?? answer) === answer);
    const pages = Math.ceil(listed.reduce((sum, [, boards]) => sum + boards, 0) / PAGE_ROWS);
    const page = Math.min(Math.max(Math.floor(wanted) || 1, 1), pages);
    this.#page.valueAsNumber = page;
    write(byId("pages"), () => [`/ ${count(pages)}`]);
    this.#worker.call("rows", this.#answer, (page - 1) * PAGE_ROWS, PAGE_ROWS).then(
      (rows) => write(byId("rows"), () => rows.map((row) => this.#line(row))),
      () => this.hide(),
    );
  }

  #line(row: Row): HTMLElement {
    const size = sizeOf(row.tiles);
    const line = make(
      "tr",
      "",
      make("td", "", make("button", "link", count(row.position + 1))),
      make("td", "name", make("bdi", "", nameOf(row))),
      make("td", "", `${size}×${size}`),
      make("td", "", painted(make("span", "badge", String(row.answer)), row.answer)),
      make("td", "moves", [...row.moves].map((letter) => ARROWS[letter]).join("") || "–"),
    );
    line.ariaCurrent = String(row.position === this.#opened);
    line.onclick = (): void => {
      this.#opened = row.position;
      for (const other of byId("rows").children) other.ariaCurrent = String(other === line);
      this.#onOpen(row);
    };
    return line;
  }
}

export function nameOf({ id, source, index }: Row): string {
  return id ?? (source === TYPED ? words.boardNumber(count(index)) : `${source} #${index}`);
}

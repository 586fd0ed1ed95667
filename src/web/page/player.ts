// Plays one board's best line forward and back, or the visitor's own moves.

import { ARROWS, draw, drawMove, drawUndo, painted, rowsOf } from "./board.js";
import { button, byId, type Content, make } from "./dom.js";
import { Hints } from "./hints.js";
import { words, write } from "./language.js";
import type { Direction, Row, Slide, Tiles } from "./types.js";
import { slide } from "./wasm.js";

const KEYS: Record<string, Direction> = {
  ArrowUp: "U",
  ArrowDown: "D",
  ArrowLeft: "L",
  ArrowRight: "R",
};
const STEP_MILLISECONDS = 650;
const SWIPE_PIXELS = 24;

export class Player {
  #board = byId("board");
  #hints = new Hints();
  #row: Row | null = null;
  #line: Direction[] = [];
  /** One for each move that has been made. */
  #slides: Slide[] = [];
  #timer: number | undefined;

  constructor() {
    byId("start").onclick = (): void => this.#jump(0);
    byId("back").onclick = (): void => this.#jump(this.#slides.length - 1);
    byId("forward").onclick = (): void => this.#jump(this.#slides.length + 1);
    byId("play").onclick = (): void => (this.#timer ? this.#pause() : this.#play());
    byId("best").onclick = (): void => {
      if (this.#row) this.show(this.#row);
      this.#board.focus();
    };
    for (const direction of Object.values(KEYS)) {
      byId(`move-${direction}`).onclick = (): void => this.#tryMove(direction);
    }
    const frame = byId("frame");
    byId("player").onkeydown = (event): void => {
      const direction = KEYS[event.key];
      if (!direction || event.altKey || event.ctrlKey || event.metaKey) return;
      // On the frame itself, the keys scroll it.
      if (event.target === frame) return;
      event.preventDefault();
      if (!event.shiftKey) this.#tryMove(direction);
      else frame.scrollBy(({ L: -1, R: 1, U: 0, D: 0 }[direction] * frame.clientWidth) / 2, 0);
    };
    // A board that is wider than the screen must be scrolled, not swiped.
    const watcher = new ResizeObserver(() => {
      const isWide = frame.scrollWidth > frame.clientWidth;
      frame.tabIndex = isWide ? 0 : -1;
      requestAnimationFrame(() => byId("player").classList.toggle("wide", isWide));
    });
    for (const element of [frame, this.#board]) watcher.observe(element);
    // Only one finger swipes. A mouse is dragged for other reasons, and two fingers zoom.
    let start: PointerEvent | null = null;
    this.#board.onpointerdown = (down): void => {
      start = down.pointerType !== "mouse" && down.isPrimary ? down : null;
      // The tile under the finger may be drawn anew before it is lifted.
      if (start) this.#board.setPointerCapture(down.pointerId);
    };
    this.#board.onpointercancel = this.#board.onpointerup = (end): void => {
      const isSwipe = end.type === "pointerup" && end.pointerId === start?.pointerId;
      if (start && isSwipe) this.#swipe(end.x - start.x, end.y - start.y);
      start = null;
    };
  }

  show(row: Row): void {
    this.#row = row;
    this.#line = [...row.moves] as Direction[];
    this.#slides = [];
    this.#pause();
    draw(this.#board, row.tiles);
    painted(byId("answer"), row.answer).textContent = String(row.answer);
    write(byId("within"), () => [words.within(row.depth)]);
    this.#describe();
  }

  #tiles(): Tiles {
    return this.#slides.at(-1)?.tiles ?? this.#row?.tiles ?? [];
  }

  #step(): void {
    const [before, direction] = [this.#tiles(), this.#line[this.#slides.length]];
    if (!direction) return;
    const made = slide(before, direction);
    this.#slides.push(made);
    drawMove(this.#board, before, made.tiles, made.paths);
  }

  #jump(moves: number): void {
    this.#pause();
    while (this.#slides.length < Math.min(moves, this.#line.length)) this.#step();
    const undone = this.#slides.splice(Math.max(moves, 0));
    if (undone.length === 1 && undone[0]) drawUndo(this.#board, this.#tiles(), undone[0].paths);
    else if (undone.length > 0) draw(this.#board, this.#tiles());
    this.#describe();
  }

  #play(): void {
    const tick = (): void => {
      this.#step();
      this.#describe();
      if (this.#slides.length === this.#line.length) this.#pause();
    };
    const isAtEnd = this.#slides.length === this.#line.length;
    if (isAtEnd) this.#jump(0);
    this.#timer = setInterval(tick, STEP_MILLISECONDS);
    byId("play").ariaPressed = "true";
    if (!isAtEnd) tick();
  }

  #pause(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
    byId("play").ariaPressed = "false";
  }

  #swipe(across: number, down: number): void {
    if (Math.hypot(across, down) < SWIPE_PIXELS) return;
    if (Math.abs(across) > Math.abs(down)) this.#tryMove(across > 0 ? "R" : "L");
    else this.#tryMove(down > 0 ? "D" : "U");
  }

  #tryMove(direction: Direction): void {
    const made = this.#slides.length;
    if (!this.#row || slide(this.#tiles(), direction).paths.every(({ from, to }) => from === to))
      return;
    if (this.#line[made] !== direction) this.#line.splice(made, Infinity, direction);
    this.#jump(made + 1);
  }

  #describe(): void {
    if (!this.#row) return;
    const { moves, depth, isShortest } = this.#row;
    const [made, isOwn] = [this.#slides.length, this.#line.join("") !== moves];
    const name = isOwn ? "ownLine" : isShortest ? "bestLine" : "someLine";
    // The chips are about to be replaced, and the keys must go on working.
    if (byId("line").contains(document.activeElement)) this.#board.focus({ preventScroll: true });
    write(byId("line-name"), () => [words.labels[name]]);
    write(byId("line"), () => (this.#line.length ? this.#chips() : [words.labels.noMove]));
    write(byId("step"), () => [
      words.step(made, this.#line.length, Math.max(...this.#tiles())),
      depth !== null && made > depth ? words.pastLimit(depth) : "",
    ]);
    byId("best").hidden = !isOwn;
    void this.#hints.show(this.#tiles(), depth === null ? null : Math.max(depth - made, 0));
    byId("cells").textContent = rowsOf(this.#tiles())
      .map((row) => row.join(" "))
      .join(";\n");
  }

  #chips(): Content[] {
    return this.#line.map((direction, index) => {
      const kind = index < this.#slides.length ? "chip made" : "chip";
      const chip = button(kind, () => this.#jump(index + 1), ARROWS[direction] ?? "");
      chip.append(make("span", "unseen", words.labels[direction]));
      return chip;
    });
  }
}

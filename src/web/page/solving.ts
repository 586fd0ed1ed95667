// Solves whatever the input holds, and shows one of its boards or an edit of it.

import { findAdapter } from "./adapter.js";
import { cellsOf, judgeText } from "./board.js";
import { byId, type Content, reveal } from "./dom.js";
import { Editor } from "./editor.js";
import { type Change, type Entered, Input } from "./input.js";
import { words, write } from "./language.js";
import { keep, linkTo, readLink, shareable } from "./link.js";
import { Mistakes } from "./mistakes.js";
import { Player } from "./player.js";
import { nameOf, Results } from "./results.js";
import { status } from "./status.js";
import { Task } from "./task.js";
import type { Cells, Depth, Failure, Job, Row, Run } from "./types.js";
import type { WorkerClient } from "./worker-client.js";

const TYPING_MILLISECONDS = 300;

interface Edit {
  cells: Cells;
  /** The depth that its record stated, if that is known. */
  depth: Depth | undefined;
  /** Otherwise the text follows it. */
  isCopy: boolean;
}

interface Solved {
  run: Run;
  row: Row;
  /** What the run did, in words. */
  told: () => Content[];
}

/** What a reload brings back. */
interface Draft extends Entered {
  position: number;
  copy: Edit | null;
}

const setTask = new Task("solve-task", { remedies: (failure) => input.remedies(failure) });
/** Solves an edited board, so that a set of many is not lost to it. A bad cell stays in sight. */
const editTask = new Task("edit-task", { onFailure: () => setEditing(true) });
const input = new Input(onInput);
const editor = new Editor(onEdit);
const [player, mistakes] = [new Player(), new Mistakes(() => input.depth())];
const results = new Results(setTask.worker, open);
const adapter = findAdapter();

/** The open board of the set. It stays open when only the settings change, and so does an edit. */
let position = 0;
let original: Row | null = null;
let edit: Edit | null = null;
let setTimer: number | undefined;
let editTimer: number | undefined;

function onInput(change: Change): void {
  if (change !== "settings") position = 0;
  // Under other reading options, the text no longer means what the grid shows.
  const isOutdated = edit?.isCopy === false && !input.options.areUsual();
  if (change !== "settings" || isOutdated) dropEdit();
  original = null;
  input.noteOutcome(false);
  remember();
  if (edit) void solveEdit();
  else setCurrent(null);
  // A run that is under way would show a board that is out of date.
  setTask.stop();
  clearTimeout(setTimer);
  setTimer = setTimeout(solveSet, change === "typing" ? TYPING_MILLISECONDS : 0);
}

function onEdit(cells: Cells): void {
  const { depth, isCopy } = edit ?? {
    depth: input.usesStatedDepths() ? original?.depth : undefined,
    isCopy: !original || !input.isJust(original.tiles),
  };
  edit = { cells, depth, isCopy };
  if (!isCopy) {
    input.setBoard(cells);
    clearTimeout(setTimer);
    setTask.clear();
  }
  remember();
  setCurrent(null);
  clearTimeout(editTimer);
  editTimer = setTimeout(solveEdit, TYPING_MILLISECONDS);
}

function dropEdit(): void {
  setEditing(false);
  edit = null;
  clearTimeout(editTimer);
  editTask.clear();
}

function setEditing(isEditing: boolean): void {
  byId("edit").ariaPressed = String(isEditing);
  byId("editor").hidden = !isEditing;
  byId("player").hidden = isEditing;
}

/** A link to the board that the visitor is working on, even before it is solved. */
function ownLink(): string | null {
  if (edit) return linkTo(edit.cells, input.depth(edit.depth));
  const typed = input.onlyBoard();
  return typed && linkTo(typed, input.depth());
}

function remember(link = input.isExample() && !edit ? null : ownLink(), shown = edit): void {
  const draft: Draft = {
    ...input.entered(),
    position: input.hasFiles() ? 0 : position,
    copy: shown?.isCopy ? shown : null,
  };
  keep(link, draft);
}

/** With no row, the board on show is out of date, and nothing may be asked about it. */
function setCurrent(row: Row | null): void {
  byId("solution").classList.toggle("stale", !row);
  byId<HTMLButtonElement>("edit").disabled = !row && !edit;
  byId<HTMLButtonElement>("share").disabled = !row && !ownLink();
  byId("original").hidden = !edit?.isCopy;
  write(byId("shared"), () => []);
  mistakes.show(row);
}

function show(row: Row, name: () => string): void {
  setCurrent(row);
  editor.mark(null);
  player.show(row);
  write(byId("name"), () => [name()]);
}

function showOriginal(row: Row): void {
  const hasName = !byId("results").hidden || row.id !== null;
  show(row, () => (hasName ? nameOf(row) : ""));
}

/** Goes to a board of the set. */
function open(row: Row): void {
  [position, original] = [row.position, row];
  dropEdit();
  remember();
  showOriginal(row);
  reveal(byId("player"));
  byId("board").focus({ preventScroll: true });
}

/** Solves `job`, and gives its board at `wanted`, or else its first. */
async function solve(worker: WorkerClient, job: Job, wanted = 0): Promise<Solved | undefined> {
  const run = await worker.call("solve", job);
  const [row] = await worker.call("rows", null, wanted < run.count ? wanted : 0, 1);
  const offered = await adapter;
  return row && { run, row, told: () => status(run, job, offered) };
}

async function solveSet(): Promise<void> {
  results.hide();
  write(byId("status"), () => []);
  if (!input.options.areValid()) return setTask.clear();
  const job = input.job();
  const solved = await setTask.run((worker) => solve(worker, job, position));
  if (!solved) return;
  const { run, row, told } = solved;
  original = row;
  input.noteOutcome(true);
  if (run.count > 1) results.show(run, row.position);
  if (!edit) {
    showOriginal(row);
    if (!byId("editor").hidden) editor.load(cellsOf(row.tiles));
    if (!input.isExample()) remember();
  }
  write(byId("status"), told);
}

async function solveEdit(): Promise<void> {
  if (!edit) return;
  const { cells, depth, isCopy } = edit;
  const job = input.jobFor(cells, input.depth(depth));
  clearTimeout(editTimer);
  setCurrent(null);
  const solved = await editTask.run((worker) =>
    solve(worker, job).catch((failure: Failure) => {
      // The grid shows the place, which has no line or column that the visitor can see.
      if (failure.line) editor.mark(failure);
      throw failure.line ? { cause: failure.cause } : failure;
    }),
  );
  // A later edit may be waiting for its turn.
  if (!solved || edit?.cells !== cells) return;
  const { run, row, told } = solved;
  remember();
  show(row, () => (isCopy ? words.labels.edited : ""));
  if (!isCopy || run.hasGpuFailed) write(byId("status"), told);
}

function toggleEditor(): void {
  const opens = byId("editor").hidden === true;
  if (opens && original && !edit) editor.load(cellsOf(original.tiles));
  setEditing(opens);
  if (byId("solution").classList.contains("stale")) void solveEdit();
}

async function share(): Promise<void> {
  const link = ownLink() ?? (original && linkTo(cellsOf(original.tiles), original.depth));
  if (!link) return;
  const address = shareable(link);
  // The clipboard is there only on secure pages, and may be refused.
  const copied = await navigator.clipboard?.writeText(address).then(
    () => true,
    () => false,
  );
  // A file does not outlive a reload. Its board can: by its address, or as a copy beside the typed text.
  const kept = copied ? link : address;
  if (!input.hasFiles() || edit || !original) remember(kept);
  else if (!input.hasTyped()) keep(kept, null);
  else remember(kept, { cells: cellsOf(original.tiles), depth: original.depth, isCopy: true });
  write(byId("shared"), () => [copied ? words.labels.copied : words.labels.linked]);
}

/** Opens what the tab's history holds, or else what the address does. */
function restore(): Promise<void> {
  const [draft, link] = [history.state as Draft | null, readLink()];
  dropEdit();
  [position, original, edit] = [draft?.position ?? 0, null, draft?.copy ?? null];
  const linked = link && { text: judgeText(link.cells), depth: link.depth };
  input.restore(draft ?? linked ?? {});
  setCurrent(null);
  if (edit) editor.load(edit.cells);
  void solveEdit();
  return solveSet();
}

export async function startSolving(): Promise<void> {
  byId("edit").onclick = toggleEditor;
  byId("share").onclick = share;
  byId("original").onclick = (): void => {
    if (original) {
      open(original);
    } else {
      dropEdit();
      onInput("settings");
    }
  };
  window.onpopstate = restore;
  // Files that were dropped while the page loaded come before its address.
  if (input.hasFiles()) return onInput("files");
  await restore();
  if (document.activeElement === document.body) {
    byId("board").focus({ preventScroll: true, focusVisible: false });
  }
}

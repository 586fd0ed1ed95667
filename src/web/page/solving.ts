// Solves whatever the input holds, and shows one of its boards.

import { type Adapter, findAdapter } from "./adapter.js";
import { byId, type Content, download, make } from "./dom.js";
import { Editor } from "./editor.js";
import { Input } from "./input.js";
import { count, words, write } from "./language.js";
import { linkTo, readLink } from "./link.js";
import { Mistakes } from "./mistakes.js";
import { Player } from "./player.js";
import { nameOf, Results } from "./results.js";
import { Task } from "./task.js";
import type { Failure, Job, Row, Run } from "./types.js";

const TYPING_MILLISECONDS = 300;

const setTask = new Task("solve-task");
/** Solves an edited board, so that a set of many is not lost to it. */
const editTask = new Task("edit-task");
const input = new Input((change) => {
  if (change !== "settings") position = 0;
  soon(change === "typing", solveSet);
});
const editor = new Editor((text) => soon(true, () => solveEdit(text)));
const [player, mistakes] = [new Player(), new Mistakes()];
const results = new Results(setTask.remote, (row) => {
  position = row.position;
  show(row, true);
  byId("solution").scrollIntoView({ block: "nearest" });
  byId("board").focus({ preventScroll: true });
});
const adapter = findAdapter();

let shown: Row | null = null;
/** Whether the input is known to hold just one board, which an edit may then replace. */
let isOneBoard = false;
/** The open board of the set. It stays open when only the settings change. */
let position = 0;
let timer: number | undefined;

function soon(isTyping: boolean, act: () => Promise<void>): void {
  clearTimeout(timer);
  timer = setTimeout(act, isTyping ? TYPING_MILLISECONDS : 0);
}

function setEditing(isEditing: boolean): void {
  byId("edit").ariaPressed = String(isEditing);
  byId("editor").hidden = !isEditing;
  byId("player").hidden = isEditing;
}

function setStale(isStale: boolean): void {
  byId("solution").classList.toggle("stale", isStale);
}

function show(row: Row, isOfMany: boolean, isEdit = false): void {
  shown = row;
  if (!isEdit) {
    editTask.clear();
    setEditing(false);
  }
  setStale(false);
  editor.mark(null);
  player.show(row);
  mistakes.show(row);
  write(byId("name"), () => [isOfMany || row.id !== null ? nameOf(row) : ""]);
  write(byId("shared"), () => []);
}

async function solveSet(): Promise<void> {
  const job = input.job();
  isOneBoard = false;
  setStale(true);
  results.hide();
  write(byId("status"), () => []);
  const solved = await setTask.run(async (remote) => {
    const run = await remote.call("solve", job);
    const [row] = await remote.call("rows", null, position < run.count ? position : 0, 1);
    return { run, row, offered: await adapter };
  });
  if (!solved?.row) return;
  isOneBoard = solved.run.count === 1;
  show(solved.row, !isOneBoard);
  if (!isOneBoard) results.show(solved.run, solved.row.position);
  write(byId("status"), () => status(solved.run, job, solved.offered));
}

async function solveEdit(text: string): Promise<void> {
  setStale(true);
  const rows = await editTask.run(async (remote) => {
    await remote.call("solve", input.jobFor(text)).catch((failure: Failure) => {
      // The grid shows the place, which has no line or column that the visitor can see.
      if (failure.line) editor.mark(failure);
      throw failure.line ? { cause: failure.cause } : failure;
    });
    return remote.call("rows", null, 0, 1);
  });
  if (!rows?.[0]) return;
  if (isOneBoard) {
    setTask.clear();
    input.setBoard(text);
  }
  show(rows[0], false, true);
}

function status(run: Run, job: Job, offered: Adapter | null): Content[] {
  const gpu = offered && run.onGpu ? words.adapter(offered.name, offered.isSoftware) : "";
  const where = gpu && run.onGpu < run.count ? words.cpuAnd(gpu) : gpu || words.cpu;
  const time =
    run.seconds < 1 ? `${Math.ceil(run.seconds * 1000) || 1} ms` : `${run.seconds.toFixed(1)} s`;
  const sentences = [
    words.solved(count(run.count), time, where),
    !offered && job.backend !== "cpu" && words.labels.noWebGpu,
    offered && job.backend === "gpu" && run.isTooDeepForGpu && words.labels.tooDeepForGpu,
    run.gpuFailure && words.gpuFailed(run.gpuFailure),
    run.otherDepth !== null && words.otherDepth(run.otherDepth),
  ];
  return [make("p", "note", sentences.filter(Boolean).join(" "))];
}

async function share(): Promise<void> {
  if (!shown) return;
  history.replaceState(null, "", linkTo(shown));
  // The clipboard is there only on secure pages, and may be refused.
  const copied = await navigator.clipboard?.writeText(location.href).then(
    () => true,
    () => false,
  );
  write(byId("shared"), () => [copied ? words.labels.copied : words.labels.linked]);
}

function openLink(): Promise<void> {
  const link = readLink();
  if (link) {
    input.setBoard(link.text);
    input.setDepth(link.depth);
  }
  return solveSet();
}

export async function startSolving(): Promise<void> {
  setTask.locate = (failure): (() => void) | null => input.locate(failure);
  setTask.onFailure = (): void => results.hide();
  byId("edit").onclick = (): void => {
    const isEditing = byId("editor").hidden === true;
    if (isEditing) editor.load(shown?.tiles ?? [0]);
    setEditing(isEditing);
    if (!isEditing && shown) player.show(shown);
  };
  byId("share").onclick = share;
  byId("csv").onclick = async (): Promise<void> => {
    const file = await setTask.run((remote) => remote.call("csv"));
    if (file) download("tilemax-answers.csv", file);
  };
  window.onhashchange = openLink;
  await openLink();
  if (document.activeElement === document.body) {
    byId("board").focus({ preventScroll: true, focusVisible: false });
  }
}

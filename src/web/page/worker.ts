// The worker: every long call into Rust, one at a time.

import { dropUnknownLimits, findAdapter } from "./adapter.js";
import init, * as rust from "./tilemax.js";
import type { BenchState, Call, Failure, Job, Reply, Source, WorkerApi } from "./types.js";
import { WorkerClient } from "./worker-client.js";

/** A file is in memory twice while it is read, and WebAssembly has 4 GiB. */
const MOST_FILE_MIB = 512;
const RANDOM_BOARDS = 100_000;

let module: WebAssembly.Module;
let set: rust.BoardSet | undefined;
let gpu: rust.WebGpu | undefined;

const api: WorkerApi = {
  async solve(job) {
    set?.free();
    set = new rust.BoardSet();
    for (const source of job.sources) await add(set, source, job);
    const boards = set.count();
    const onProgress = (done: number): void => reply({ progress: { done, boards } });
    onProgress(0);
    const { depth, usesStatedDepths, backend } = job;
    return JSON.parse(
      await set.solve(depth, usesStatedDepths, backend, await shareGpu(), onProgress),
    );
  },
  rows: (answer, skip, count) => JSON.parse(solved().rows(answer, skip, count)),
  csv: () => blob(solved().csv(), "text/csv"),
  records: () => blob(solved().records(), "text/plain"),
  blame: (tiles, depth, got) => JSON.parse(rust.blame(Float64Array.from(tiles), depth, got)),
  eachMove: (tiles, depth) => rust.eachMove(Float64Array.from(tiles), depth),
  suite: (depth) =>
    blob(
      rust.suite(depth, (done: number) => reply({ progress: { done } })),
      "application/zip",
    ),
  bench,
  answerRanks: rust.answerRanks,
};

function solved(): rust.BoardSet {
  if (!set) throw new Error("no set is solved");
  return set;
}

function blob(bytes: Uint8Array, type: string): Blob {
  return new Blob([bytes as Uint8Array<ArrayBuffer>], { type });
}

async function shareGpu(): Promise<rust.WebGpu | undefined> {
  if (gpu?.hasFailed()) {
    gpu.free();
    gpu = undefined;
  }
  const adapter = gpu ? null : await findAdapter();
  if (adapter) {
    dropUnknownLimits();
    gpu = new rust.WebGpu(adapter.name, adapter.isSoftware);
  }
  return gpu?.share();
}

async function add(boards: rust.BoardSet, { name, content }: Source, job: Job): Promise<void> {
  if (typeof content === "number") return boards.generate(name, RANDOM_BOARDS, content);
  const refuse = (cause: Failure["cause"]): never => {
    throw JSON.stringify({ cause, source: name });
  };
  if (content === null) return refuse({ kind: "folder" });
  const file = typeof content === "string" ? new Blob([content]) : content;
  if (file.size > MOST_FILE_MIB << 20) refuse({ kind: "fileTooLarge", mostMib: MOST_FILE_MIB });
  // A browser refuses to read a file that is no longer as it was when chosen.
  const bytes = await file.arrayBuffer().catch(() => refuse({ kind: "fileChanged" }));
  // Typed text is UTF-8 by now, whatever the files are in.
  const encoding = typeof content === "string" ? null : job.reading.encoding;
  const reading = JSON.stringify({ ...job.reading, encoding });
  const onProgress = (read: number): void => reply({ progress: { done: null, boards: read } });
  boards.read(name, new Uint8Array(bytes), reading, onProgress);
}

/** The CPU's threads are a pool of workers, since shared memory needs a server's special headers. */
async function bench(isQuick: boolean): Promise<BenchState> {
  const threads = navigator.hardwareConcurrency;
  const pool = Array.from({ length: threads }, () => new WorkerClient(module));
  const runTasks = async (size: number, depth: number, tasks: Uint8Array[]) => {
    // The workers share one iterator, so each takes the next task as soon as it is free.
    const queue = tasks.entries();
    const answers: Uint8Array[] = [];
    const work = async (worker: WorkerClient): Promise<void> => {
      for (const [index, ranks] of queue) {
        answers[index] = await worker.call("answerRanks", size, depth, ranks);
      }
    };
    await Promise.all(pool.map(work));
    return answers;
  };
  const onProgress = (text: string): void => {
    const state: BenchState = JSON.parse(text);
    reply({ progress: { done: state.report.workloads.length / state.names.length, state } });
  };
  try {
    // A first call loads each worker, which must not be timed.
    await Promise.all(pool.map((worker) => worker.call("answerRanks", 1, 0, new Uint8Array(1))));
    return JSON.parse(await rust.bench(isQuick, threads, await shareGpu(), runTasks, onProgress));
  } finally {
    for (const worker of pool) worker.stop();
  }
}

function reply(message: Reply): void {
  postMessage(message);
}

async function handle(call: Call): Promise<void> {
  try {
    module = call.module;
    await init({ module_or_path: module });
    reply({ value: await Reflect.apply(api[call.name], api, call.values) });
  } catch (thrown) {
    // Anything but the JSON of a `Failure` is a trap, after which this worker cannot be trusted.
    if (typeof thrown === "string") reply({ failure: JSON.parse(thrown) });
    else reportError(thrown);
  }
}

let last = Promise.resolve();
self.onmessage = ({ data }: MessageEvent<Call>): void => {
  last = last.then(() => handle(data));
};
self.onunhandledrejection = (event): void => reportError(event.reason);

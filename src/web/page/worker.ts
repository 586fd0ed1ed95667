// The worker: every long call into Rust, one at a time.

import { findAdapter } from "./adapter.js";
import { Crew } from "./crew.js";
import type { Reply } from "./remote.js";
import init, * as rust from "./tilemax.js";
import type { Blame, Job, RaceState, Row, Run, Source, Tiles } from "./types.js";

/** A file is in memory twice while it is read, and WebAssembly has 4 GiB. */
const MOST_FILE_MIB = 512;
const RANDOM_BOARDS = 100_000;

let module: WebAssembly.Module;
let set: rust.BoardSet | undefined;
let gpu: rust.WebGpu | undefined;

function reply(message: Reply): void {
  postMessage(message);
}

function solved(): rust.BoardSet {
  if (!set) throw new Error("no set is solved");
  return set;
}

async function shareGpu(): Promise<rust.WebGpu | undefined> {
  const adapter = gpu ? null : await findAdapter();
  if (adapter) gpu = new rust.WebGpu(adapter.name, adapter.isSoftware);
  return gpu?.share();
}

async function add(boards: rust.BoardSet, { name, content }: Source, job: Job): Promise<void> {
  if (typeof content === "number") return boards.generate(name, RANDOM_BOARDS, content);
  const file = new Blob([content]);
  const refuse = (cause: string): never => {
    throw JSON.stringify({ cause, source: name });
  };
  if (file.size > MOST_FILE_MIB << 20) {
    refuse(`the page takes files of up to ${MOST_FILE_MIB} MiB: use the command line`);
  }
  const bytes = await file.arrayBuffer().catch(() => refuse("this is no file that can be read"));
  // Typed text is UTF-8 by now, whatever the files are in.
  const encoding = typeof content === "string" ? null : job.reading.encoding;
  boards.read(name, new Uint8Array(bytes), JSON.stringify({ ...job.reading, encoding }));
}

const api = {
  async solve(job: Job): Promise<Run> {
    set?.free();
    set = new rust.BoardSet();
    for (const source of job.sources) await add(set, source, job);
    const tell = (share: number): void => reply({ news: { share } });
    return JSON.parse(await set.solve(job.depth, job.backend, await shareGpu(), tell));
  },

  rows(answer: number | null, skip: number, count: number): Row[] {
    return JSON.parse(solved().rows(answer, skip, count));
  },

  csv(): Blob {
    return new Blob([solved().csv() as Uint8Array<ArrayBuffer>], { type: "text/csv" });
  },

  blame(tiles: Tiles, depth: number, got: number): Blame {
    return JSON.parse(rust.blame(Float64Array.from(tiles), depth, got));
  },

  suite(depth: number): Blob {
    return new Blob([rust.suite(depth) as Uint8Array<ArrayBuffer>], { type: "application/zip" });
  },

  async race(isQuick: boolean): Promise<RaceState> {
    const threads = navigator.hardwareConcurrency;
    const crew = new Crew(module, threads);
    const tell = (text: string): void => {
      const race: RaceState = JSON.parse(text);
      reply({ news: { share: race.report.workloads.length / race.names.length, race } });
    };
    try {
      await crew.start();
      const share = crew.share.bind(crew);
      return JSON.parse(await rust.race(isQuick, threads, await shareGpu(), share, tell));
    } finally {
      crew.stop();
    }
  },

  answerRanks: rust.answerRanks,
};

export type Api = typeof api;

interface Call {
  module: WebAssembly.Module;
  name: keyof Api;
  values: unknown[];
}

async function answer(call: Call): Promise<void> {
  try {
    module = call.module;
    await init({ module_or_path: module });
    reply({ value: await Reflect.apply(api[call.name], api, call.values) });
  } catch (thrown) {
    // Anything but a `Failure` is a trap, after which this worker cannot be trusted.
    if (typeof thrown === "string") reply({ failure: JSON.parse(thrown) });
    else reportError(thrown);
  }
}

let last = Promise.resolve();
self.onmessage = ({ data }: MessageEvent<Call>): void => {
  last = last.then(() => answer(data));
};
self.onunhandledrejection = (event): void => reportError(event.reason);

// What passes between the page, its workers and Rust. Rust gives and takes these shapes as JSON.

export type Direction = "U" | "D" | "L" | "R";
/** A square board's cells, row by row. */
export type Tiles = number[];
/** A board's cells as they were written, which need not be tiles. */
export type Cells = string[][];
/** null is unlimited. */
export type Depth = number | null;

export type Language = "en" | "ko";
/** A sentence that Rust has worded. */
export type Text = Record<Language, string>;

export interface Reading {
  format: string;
  size: number | null;
  board: string | null;
  /** With null the cells are tiles, but a board that may be of exponents is refused. */
  exponents: boolean | null;
  encoding: string | null;
}

/** The name of typed text, as on the command line. */
export const TYPED = "-";

/** Typed text, a file, the seed of some random boards, or null for a folder. */
export interface Source {
  name: string;
  content: string | Blob | number | null;
}

export interface Job {
  sources: Source[];
  reading: Reading;
  depth: Depth;
  /** A record's own depth takes the place of that one. */
  usesStatedDepths: boolean;
  backend: string;
}

/** What can go wrong outside Rust. `english.ts` and `korean.ts` word these. */
export type ScriptError =
  | { kind: "cancelled" | "fileChanged" | "folder" | "workerMissing" }
  | { kind: "fileTooLarge"; mostMib: number }
  | { kind: "workerStopped"; detail: string };

/** A reading option that may get past a failure. */
export type Choice =
  | { option: "notation"; value: "tiles" | "exponents" }
  | { option: "format"; value: "flat" | "grid" | "judge" | "numbers" | "hex" | "bitboard" };

export interface Failure {
  cause: Text | ScriptError;
  source?: string;
  line?: number | null;
  column?: number | null;
  board?: number | null;
  excerpt?: [before: string, after: string] | null;
  advice?: Text[];
  choices?: Choice[];
}

export interface Run {
  count: number;
  seconds: number;
  onGpu: number;
  hasGpuFailed: boolean;
  isTooDeepForGpu: boolean;
  otherDepth: number | null;
  /** The ending for a file of the records, if the boards came as records. */
  recordsEnding: string | null;
  histogram: [answer: number, boards: number][];
}

export interface Row {
  position: number;
  source: string;
  index: number;
  id: string | null;
  tiles: Tiles;
  depth: Depth;
  answer: number;
  moves: string;
  isShortest: boolean;
}

export interface TilePath {
  from: number;
  to: number;
  merges: boolean;
}

export interface Slide {
  tiles: Tiles;
  paths: TilePath[];
}

export interface Mistake {
  name: string;
  description: Text;
  departure: Text | null;
  board: Tiles | null;
}

/** A board on which mistakes give different answers. */
export interface Test {
  board: Tiles;
  answer: number;
  outcomes: [output: number, names: string[]][];
}

export interface Blame {
  /** The likeliest, and how many others fit. */
  mistakes: Mistake[];
  others: number;
  test: Test | null;
  isComplete: boolean;
}

/** What a row of the benchmark runs on. */
export interface Config {
  backend: string;
  kernel: string | null;
  threads?: number;
}

export interface Result extends Config {
  workload: string;
  boards_per_second: number;
  speed_up: { times: number; low: number } | null;
}

export interface Workload {
  name: string;
  depth: number;
  left_out: Config[];
}

/** The parts of `bench --json` that the chart reads. */
export interface Report {
  machine: { threads: number; adapter: { name: string; software: boolean } | null };
  workloads: Workload[];
  results: Result[];
}

export interface BenchState {
  names: string[];
  report: Report;
  hasGpuFailed: boolean;
}

/** The calls that a worker takes. `rows`, `csv` and `records` are about the set that it solved last. */
export interface WorkerApi {
  solve(job: Job): Promise<Run>;
  rows(answer: number | null, skip: number, count: number): Row[];
  csv(): Blob;
  records(): Blob;
  blame(tiles: Tiles, depth: number, got: number): Blame;
  eachMove(tiles: Tiles, depth: Depth): Float64Array;
  suite(depth: number): Blob;
  bench(isQuick: boolean): Promise<BenchState>;
  answerRanks(size: number, depth: number, ranks: Uint8Array): Uint8Array;
}

export interface Call {
  module: WebAssembly.Module;
  name: keyof WorkerApi;
  values: unknown[];
}

export type Reply = { value: unknown } | { failure: Failure } | { progress: Progress };

export interface Progress {
  /** From 0 to 1, or null while boards are being read. */
  done: number | null;
  /** The boards that have been read. */
  boards?: number;
  /** The benchmark's results so far. */
  state?: BenchState;
}

// The shapes of the JSON that the Rust side gives and takes.

export type Direction = "U" | "D" | "L" | "R";
/** A square board's cells, row by row. */
export type Tiles = number[];
/** null is unlimited. */
export type Depth = number | null;

export interface Reading {
  format: string;
  size: number | null;
  exponents: boolean;
  encoding: string | null;
}

/** The name of typed text, as on the command line. */
export const TYPED = "-";

/** Typed text, a file, or the seed of some random boards. */
export interface Source {
  name: string;
  content: string | Blob | number;
}

export interface Job {
  sources: Source[];
  reading: Reading;
  depth: Depth;
  backend: string;
}

export interface Failure {
  cause: string;
  source?: string;
  line?: number | null;
  column?: number | null;
  board?: number | null;
  excerpt?: [before: string, after: string] | null;
  advice?: string[];
}

export interface Run {
  count: number;
  seconds: number;
  onGpu: number;
  gpuFailure: string | null;
  isTooDeepForGpu: boolean;
  otherDepth: number | null;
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

export interface Journey {
  from: number;
  to: number;
  merges: boolean;
}

export interface Slide {
  tiles: Tiles;
  journeys: Journey[];
}

export interface Mistake {
  name: string;
  description: string;
  departure: string | null;
  board: Tiles | null;
}

export interface Blame {
  mistakes: Mistake[];
  isComplete: boolean;
}

export interface Entrant {
  backend: string;
  kernel: string | null;
  threads?: number;
}

export interface Result extends Entrant {
  workload: string;
  boards_per_second: number;
  speed_up: { times: number; low: number } | null;
}

export interface Workload {
  name: string;
  depth: number;
  left_out: Entrant[];
}

/** The parts of `bench --json` that the chart reads. */
export interface Report {
  machine: { threads: number; adapter: { name: string; software: boolean } | null };
  workloads: Workload[];
  results: Result[];
}

export interface RaceState {
  names: string[];
  report: Report;
  gpuFailure: string | null;
}

/** What a worker says while it works. */
export interface News {
  share: number;
  race?: RaceState;
}

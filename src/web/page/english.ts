// The page's own words. `korean.ts` has the same type, so it cannot lack one.

import type { Choice, Language, ScriptError } from "./types.js";

const many = (count: string, noun: string): string => `${count} ${noun}${count === "1" ? "" : "s"}`;

export const english = {
  code: "en" as Language,
  labels: {
    tagline: "The largest tile you can make in 2048 when no new tile appears.",
    problem: "Baekjoon 12100",
    language: "한국어",
    input: "Your boards",
    text: "Type or paste boards, or drop files on the page",
    open: "Open files",
    random: "Random set",
    backToText: "Back to typing",
    depth: "Most moves",
    stated: "5, or a record’s own",
    easy: "5 (Easy)",
    hard: "10 (Hard)",
    unlimited: "No limit",
    backend: "Run on",
    auto: "Automatic",
    solve: "Solve",
    reading: "Reading options",
    format: "Format",
    size: "Size",
    encoding: "File encoding",
    boardField: "Board field",
    cells: "Cells",
    usualCells: "tiles, unless in doubt",
    tiles: "tiles",
    exponents: "exponents",
    loading: "Loading the solver…",
    cancel: "Cancel",
    working: "Working",
    showPlace: "Show me",
    pasted: "pasted text",
    answer: "Largest tile",
    edit: "Edit",
    edited: "edited copy",
    original: "Back to the original",
    scroll: "↔ Scroll sideways, or hold Shift and press ← or →, for the rest of the board.",
    share: "Copy link",
    copied: "Link copied.",
    linked: "The link is in the address bar.",
    board: "Board. The arrow keys make your own moves.",
    start: "To the start",
    back: "One move back",
    play: "Play or pause",
    forward: "One move forward",
    tryOwn: "Try arrow keys or swipes. Each arrow shows the largest tile that it leads to.",
    bestLine: "Best line",
    someLine: "A line (a shorter one may exist)",
    ownLine: "Your line",
    backToBest: "Back to the best line",
    noMove: "No move is needed.",
    U: "Up",
    D: "Down",
    L: "Left",
    R: "Right",
    results: "All answers",
    histogram: "Boards with each answer. Choose a bar to list only those.",
    csv: "Download CSV",
    records: "Download my records with their answers",
    previous: "Previous page",
    next: "Next page",
    page: "Page",
    source: "Source",
    answerColumn: "Answer",
    lineColumn: "Line",
    got: "My program printed…",
    gotHelp: "See which known mistakes give that number on this board.",
    explain: "Explain",
    suite: "Download the test suite",
    needsDepth: "The known mistakes are for a limit on moves. Choose one first.",
    someUntried: "Some mistakes were not tried: the board is too large for them at this depth.",
    before: "The board before that move",
    bench: "CPU against GPU",
    benchHelp:
      "The same boards on this machine's CPU and both GPU kernels. Keep this tab in front.",
    length: "Length",
    quick: "Quick (≈ 20 s)",
    full: "Full (≈ 3 min)",
    startBench: "Start the race",
    json: "Download JSON",
    software: "Software",
    reference: "Reference",
    leftOut: "too slow to time",
    noWebGpu:
      "This browser offers no WebGPU, so the CPU does all the work. The results are the same.",
    gpuFailed:
      "The GPU failed, so the CPU finished the job: its device was lost or did not work. The next job opens a new one.",
    tooDeepForGpu: "The GPU searches up to 16 moves, so the CPU did this.",
    agreed: "Every answer agreed with the CPU's. Bars are boards a second.",
    unsupported:
      "The solver could not start. It needs a web server, and a browser with WebAssembly SIMD.",
    footer: "Everything runs in your browser. No board leaves it.",
  },
  readAs: {
    tiles: "Read as tiles",
    exponents: "Read as exponents",
    flat: "Each row is a board (flat)",
    grid: "The rows form a grid",
    judge: "A size comes first (judge)",
    numbers: "Each line is a number",
    hex: "Top left first (hex)",
    bitboard: "Top left last (bitboard)",
  } satisfies Record<Choice["value"], string>,
  solved: (boards: string, time: string, where: string): string =>
    `Solved ${many(boards, "board")} in ${time} on ${where}.`,
  cpu: "the CPU",
  cpuAnd: (other: string): string => `the CPU and ${other}`,
  adapter: (name: string, isSoftware: boolean): string =>
    isSoftware ? `${name} (a software adapter, not a GPU)` : `the GPU (${name})`,
  read: (boards: string): string => `${many(boards, "board")} read`,
  solving: (done: string, boards: string): string => `${done} of ${many(boards, "board")}`,
  badSize: (least: string, most: string): string =>
    `A size is a whole number from ${least} to ${most}.`,
  otherDepth: (depth: number): string =>
    `A record states depth ${depth}, but all were solved with the limit chosen here.`,
  place: (line: number, column: number): string => `line ${line}, column ${column}`,
  boardNumber: (number: string): string => `board ${number}`,
  cell: (row: number, column: number): string => `Row ${row}, column ${column}`,
  within: (depth: number | null): string =>
    depth === null ? "in any number of moves" : `within ${many(String(depth), "move")}`,
  step: (at: number, of: number, largest: number): string =>
    `Move ${at} of ${of} · largest ${largest}`,
  pastLimit: (depth: number): string => ` · past the limit of ${depth}`,
  bar: (answer: number, boards: string): string => `${answer}: ${many(boards, "board")}`,
  right: (got: number): string => `${got} is the right answer.`,
  noMistake: (got: number): string => `No known mistake gives ${got} on this board.`,
  mistakes: (got: number, others: number): string =>
    `These mistakes give ${got} on this board${others ? `, as do ${others} less likely ones` : ""}:`,
  tellApart: (answer: number): string =>
    `To tell them apart, give your program this input. Its answer is ${answer}.`,
  pointsTo: (output: number, names: string[]): string =>
    `${output} points to ${names.join(" or ")}.`,
  threads: (count: number): string => `CPU, ${many(String(count), "thread")}`,
  cpuRan: (threads: number): string =>
    `The CPU ran as WebAssembly on ${many(String(threads), "thread")}.`,
  kernelsRan: (adapter: string): string => `The kernels ran on ${adapter}.`,
  verdict: (wins: number, of: number): string =>
    `A kernel was clearly ahead of the CPU on ${wins} of ${many(String(of), "workload")}.`,
  workload: (size: string, depth: number): string => `${size}×${size}, ${depth} moves`,
  error(error: ScriptError): string {
    switch (error.kind) {
      case "cancelled":
        return "Cancelled.";
      case "fileTooLarge":
        return `the page takes files of up to ${error.mostMib} MiB: use the command line`;
      case "fileChanged":
        return "this file has changed, moved or become unreadable since it was chosen: choose it again";
      case "folder":
        return "this is a folder: open it, and choose the files in it";
      case "workerMissing":
        return "the solver stopped: it could not be loaded";
      case "workerStopped":
        return `the solver stopped: ${error.detail}`;
    }
  },
};

export type Words = typeof english;

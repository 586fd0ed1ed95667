// "CPU against GPU": runs the benchmark, and charts each workload as it finishes.

import { byId, type Content, download, make, styled } from "./dom.js";
import { roughly, words, write } from "./language.js";
import { Task } from "./task.js";
import type { BenchState, Config, Report, Result, Workload } from "./types.js";

export function startBench(): void {
  const task = new Task("bench-task", { onProgress: ({ state }) => show(state) });
  byId("bench").onclick = async (): Promise<void> => {
    show(undefined);
    const isQuick = byId<HTMLSelectElement>("length").value === "quick";
    const state = await task.run((worker) => worker.call("bench", isQuick));
    if (!state) return;
    show(state);
    // This frees the GPU's buffers and the boards.
    task.worker.stop();
  };
}

function show(state: BenchState | undefined): void {
  const workloads = state?.report.workloads ?? [];
  write(byId("bench-summary"), () => (state && workloads.length ? summary(state) : []));
  write(byId("chart"), () => (state ? workloads.map((each) => panel(each, state.report)) : []));
  byId("json").hidden = workloads.length === 0;
  byId("json").onclick = (): void => {
    const file = new Blob([JSON.stringify(state?.report)], { type: "application/json" });
    download("tilemax-bench.json", file);
  };
}

function summary({ names, report, hasGpuFailed }: BenchState): Content[] {
  const { threads, adapter } = report.machine;
  const kernels = report.results.filter((result) => result.kernel);
  const workloadsOf = (results: Result[]): number =>
    new Set(results.map((result) => result.workload)).size;
  const wins = kernels.filter((result) => (result.speed_up?.low ?? 0) > 1);
  const sentences = [words.cpuRan(threads)];
  if (!adapter) sentences.push(words.labels.noWebGpu);
  if (adapter && kernels.length) {
    sentences.push(words.kernelsRan(words.adapter(adapter.name, adapter.software)));
    if (report.workloads.length === names.length)
      sentences.push(words.verdict(workloadsOf(wins), workloadsOf(kernels)));
  }
  if (hasGpuFailed) sentences.push(words.labels.gpuFailed);
  return [make("p", "", sentences.join(" ")), make("p", "note", words.labels.agreed)];
}

function panel({ name, depth, left_out }: Workload, report: Report): HTMLElement {
  const results = report.results.filter((result) => result.workload === name);
  const fastest = Math.max(...results.map((result) => result.boards_per_second));
  const label = ({ backend, kernel, threads }: Config): HTMLElement => {
    const device = report.machine.adapter?.software ? words.labels.software : "GPU";
    const cpu = backend === "cpu" ? words.threads(threads ?? 1) : words.labels.reference;
    return make("dt", "", kernel ? `${device}, ${kernel}` : cpu);
  };
  const timed = results.flatMap((result) => {
    const share = result.boards_per_second / fastest;
    const bar = styled(make("span", `length ${result.backend}`), { share });
    return [label(result), make("dd", "", bar, roughly(result.boards_per_second))];
  });
  const untimed = left_out.flatMap((row) => [label(row), make("dd", "note", words.labels.leftOut)]);
  const size = name.split("-")[1] ?? "";
  const heading = make("h3", "", name, make("small", "", words.workload(size, depth)));
  return make("div", "", heading, make("dl", "", ...timed, ...untimed));
}

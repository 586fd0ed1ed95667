// The race: runs the benchmark, and charts each workload as it finishes.

import { byId, type Content, download, make, styled } from "./dom.js";
import { roughly, words, write } from "./language.js";
import { Task } from "./task.js";
import type { Entrant, RaceState, Report, Result, Workload } from "./types.js";

export function startRace(): void {
  const task = new Task("race-task");
  task.onNews = ({ race }): void => show(race);
  byId("race").onclick = async (): Promise<void> => {
    show(undefined);
    const isQuick = byId<HTMLSelectElement>("length").value === "quick";
    const race = await task.run((remote) => remote.call("race", isQuick));
    if (!race) return;
    show(race);
    // This frees the GPU's buffers and the boards.
    task.remote.stop();
  };
}

function show(race: RaceState | undefined): void {
  const workloads = race?.report.workloads ?? [];
  write(byId("race-summary"), () => (race && workloads.length ? summary(race) : []));
  write(byId("chart"), () => (race ? workloads.map((each) => panel(each, race.report)) : []));
  byId("json").hidden = workloads.length === 0;
  byId("json").onclick = (): void => {
    const file = new Blob([JSON.stringify(race?.report)], { type: "application/json" });
    download("tilemax-bench.json", file);
  };
}

function summary({ names, report, gpuFailure }: RaceState): Content[] {
  const { threads, adapter } = report.machine;
  const kernels = report.results.filter((result) => result.kernel);
  const workloadsOf = (results: Result[]): number =>
    new Set(results.map((result) => result.workload)).size;
  const wins = kernels.filter((result) => (result.speed_up?.low ?? 0) > 1);
  const sentences = [words.raced(threads)];
  if (!adapter) sentences.push(words.labels.noWebGpu);
  if (adapter && kernels.length) {
    sentences.push(words.racedGpu(words.adapter(adapter.name, adapter.software)));
    if (report.workloads.length === names.length)
      sentences.push(words.verdict(workloadsOf(wins), workloadsOf(kernels)));
  }
  if (gpuFailure) sentences.push(words.gpuFailed(gpuFailure));
  return [make("p", "", sentences.join(" ")), make("p", "note", words.labels.agreed)];
}

function panel({ name, depth, left_out }: Workload, report: Report): HTMLElement {
  const results = report.results.filter((result) => result.workload === name);
  const fastest = Math.max(...results.map((result) => result.boards_per_second));
  const label = ({ backend, kernel, threads }: Entrant): HTMLElement => {
    const device = report.machine.adapter?.software ? words.labels.software : "GPU";
    const cpu = backend === "cpu" ? words.threads(threads ?? 1) : words.labels.reference;
    return make("dt", "", kernel ? `${device}, ${kernel}` : cpu);
  };
  const timed = results.flatMap((result) => {
    const share = result.boards_per_second / fastest;
    const bar = styled(make("span", `length ${result.backend}`), { share });
    return [label(result), make("dd", "", bar, roughly(result.boards_per_second))];
  });
  const untimed = left_out.flatMap((entrant) => [
    label(entrant),
    make("dd", "note", words.labels.leftOut),
  ]);
  const heading = make(
    "h3",
    "",
    name,
    make("small", "", words.workload(name.split("-")[1] ?? "", depth)),
  );
  return make("div", "", heading, make("dl", "", ...timed, ...untimed));
}

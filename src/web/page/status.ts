// Says what a run did, and where.

import type { Adapter } from "./adapter.js";
import { type Content, make } from "./dom.js";
import { count, words } from "./language.js";
import type { Job, Run } from "./types.js";

export function status(run: Run, job: Job, offered: Adapter | null): Content[] {
  const gpu = offered && run.onGpu ? words.adapter(offered.name, offered.isSoftware) : "";
  const where = gpu && run.onGpu < run.count ? words.cpuAnd(gpu) : gpu || words.cpu;
  const time =
    run.seconds < 1 ? `${Math.ceil(run.seconds * 1000) || 1} ms` : `${run.seconds.toFixed(1)} s`;
  const sentences = [
    words.solved(count(run.count), time, where),
    !offered && job.backend !== "cpu" && words.labels.noWebGpu,
    offered && job.backend === "gpu" && run.isTooDeepForGpu && words.labels.tooDeepForGpu,
    run.hasGpuFailed && words.labels.gpuFailed,
    run.otherDepth !== null && words.otherDepth(run.otherDepth),
  ];
  return [make("p", "note", sentences.filter(Boolean).join(" "))];
}

//! The benchmark, with workers for threads and WebGPU for the driver.

use std::num::NonZeroUsize;

use js_sys::{Array, Function, Promise, Uint8Array};
use serde_json::json;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::failure::Outcome;
use super::gpu::WebGpu;
use super::one_thread;
use crate::bench::runner::{Config, Runner};
use crate::bench::workload::PUZZLES;
use crate::bench::{BenchError, Benchmark, Report, Workload};
use crate::puzzle::Solution;
use crate::puzzle::{Goal, Query, tile};
use crate::{Backend, Batch, SolveError, cpu};

/// The library estimates a board's cost for native code, which is about this many times as fast.
const SLOWDOWN: u32 = 3;

/// Times the standard workloads, and returns a `BenchState`. `on_progress` is given one before each
/// workload. `run_tasks` has a pool of `threads` workers call [`answer_ranks`] on each task.
#[wasm_bindgen]
pub async fn bench(
    is_quick: bool,
    threads: usize,
    gpu: Option<WebGpu>,
    run_tasks: Function,
    on_progress: Function,
) -> Outcome<String> {
    let mut benchmark = Benchmark::new()
        .quick(is_quick)
        .threads(NonZeroUsize::new(threads).unwrap_or(NonZeroUsize::MIN))
        .cpu_name("WebAssembly in a browser");
    if let Some(gpu) = &gpu {
        benchmark = benchmark.adapter(gpu.adapter.clone());
    }
    let (browser, mut configs) = (Browser { gpu, run_tasks }, benchmark.configs());
    // The page's CPU and GPU take turns.
    configs.retain(|config| config.backend != Backend::Auto);
    let (mut report, mut has_gpu_failed) = (benchmark.blank_report(), false);
    (report.machine.os, report.machine.vector_level) = ("browser".into(), "simd128".into());
    let names = Vec::from_iter(Workload::names(is_quick).filter(|&name| name != PUZZLES));
    let state = |report: &Report, has_gpu_failed: bool| {
        json!({ "names": names, "report": report, "hasGpuFailed": has_gpu_failed }).to_string()
    };
    while let Some(name) = names.get(report.workloads.len()) {
        drop(on_progress.call1(&JsValue::NULL, &state(&report, has_gpu_failed).into()));
        let workload = Workload::named(name, is_quick).expect("it is a standard name");
        let timing = benchmark.add_to(&mut report, &workload, &configs, &browser);
        match timing.await {
            // The same workload is then timed again, without the GPU.
            Err(BenchError::Solve(SolveError::Device(_) | SolveError::NoAdapter)) => {
                configs.retain(|config| config.kernel.is_none());
                has_gpu_failed = true;
            }
            outcome => outcome?,
        }
    }
    Ok(state(&report, has_gpu_failed))
}

/// One worker's task: the rank of each answer, from the ranks of boards of `size`.
#[wasm_bindgen(js_name = answerRanks)]
pub fn answer_ranks(size: usize, depth: u8, ranks: Vec<u8>) -> Outcome<Vec<u8>> {
    let answers = one_thread(Backend::Cpu, depth)?.answers(&Batch::from_ranks(size, ranks))?;
    Ok(answers.into_iter().map(tile::rank_within).collect())
}

struct Browser {
    gpu: Option<WebGpu>,
    run_tasks: Function,
}

impl Runner for Browser {
    async fn answers(&self, on: Config, batch: &Batch, depth: u8) -> Result<Vec<u64>, SolveError> {
        let (boards, threads) = (batch.view(), on.threads.get());
        if let (Some(kernel), Some(gpu)) = (on.kernel, &self.gpu) {
            let goal = Goal::Answer;
            let solutions = gpu
                .open()
                .await?
                .solve(kernel, boards, Query::new(depth, goal), &|_| ())
                .await?;
            return Ok(solutions.iter().map(Solution::answer).collect());
        }
        if let Some(size) = boards.common_size().filter(|_| threads > 1) {
            let cost = SLOWDOWN * cpu::rough_cost(size, depth);
            let task = cpu::boards_per_task(boards.len(), cost, || threads);
            if task < boards.len() {
                let tasks = boards.all_ranks().chunks(task * size * size);
                let ranks = self.on_workers(size, depth, tasks.map(Uint8Array::from).collect());
                return ranks.await.map_err(|_| SolveError::Cancelled);
            }
        }
        one_thread(on.backend, depth)?.answers(batch)
    }
}

impl Browser {
    async fn on_workers(&self, size: usize, depth: u8, tasks: Array) -> Result<Vec<u64>, JsValue> {
        let (size, depth) = (size.into(), depth.into());
        let running = self
            .run_tasks
            .call3(&JsValue::NULL, &size, &depth, &tasks)?;
        let parts = Array::from(&JsFuture::from(Promise::from(running)).await?);
        let ranks = parts
            .iter()
            .flat_map(|part| Uint8Array::from(part).to_vec());
        Ok(ranks.map(tile::value).collect())
    }
}

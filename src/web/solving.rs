//! Solves a set a portion at a time, by the library's schedule.
//!
//! A worker has one thread, which must rest while WebGPU works. So a portion goes wholly to the CPU
//! or wholly to the GPU, where the library would split it.

use std::time::Duration;

use js_sys::Function;
use serde_json::json;
use wasm_bindgen::prelude::*;
use web_time::Instant;

use super::failure::Outcome;
use super::gpu::WebGpu;
use super::set::BoardSet;
use crate::gpu::browser::Gpu;
use crate::input::{Cause, Chunk};
use crate::puzzle::{Boards, Goal, Query};
use crate::solver::schedule::Schedule;
use crate::solver::{ByDepth, Values};
use crate::{Backend, Depth, Kernel, MAX_DEPTH, Request, Results, SolveError, Solver};

/// A portion takes a GPU several submissions, and waits for the end of each to be signalled. If that
/// takes longer than this, the GPU's portions grow in proportion.
const BRIEF_DELAY: Duration = Duration::from_millis(6);

#[wasm_bindgen]
impl BoardSet {
    /// Returns a `Run`. With no `limit` any number of moves is allowed. `progress` is called with
    /// the share that is done. If the GPU fails, the CPU solves the rest.
    pub async fn solve(
        &mut self,
        limit: Option<u8>,
        uses_stated_depths: bool,
        backend: &str,
        gpu: Option<WebGpu>,
        progress: &Function,
    ) -> Outcome<String> {
        let (backend, count): (Backend, _) = (backend.parse()?, self.boards.len());
        let depth = limit.map_or(Depth::Unlimited, Depth::from);
        let request = Request {
            uses_stated_depths,
            ..Request::new(depth)
        };
        let by_depth = ByDepth::new(&self.boards, depth, request.depths_of(&self.chunks));
        let mut processors = Processors {
            backend,
            unopened: gpu.as_ref().filter(|gpu| {
                backend == Backend::Gpu || backend == Backend::Auto && !gpu.adapter.is_software()
            }),
            opened: None,
            start: Instant::now(),
            done: 0,
            on_gpu: 0,
            report: &|boards| drop(progress.call1(&JsValue::NULL, &(boards / count as f64).into())),
        };
        let mut parts = Vec::new();
        for (depth, boards) in &by_depth.groups {
            parts.push(processors.solve(boards.view(), *depth).await?);
        }
        let is_too_deep = by_depth
            .groups
            .iter()
            .any(|(depth, _)| *depth == Depth::Unlimited);
        let results = by_depth.join(parts);
        if let Some((board, cause)) = results.first_error() {
            return Err(self.record(board).refuse(Cause::Unsolved { cause }).into());
        }
        let stated = self.chunks.iter().flat_map(Chunk::stated_depths);
        let mut others = stated.filter(|&own| !uses_stated_depths && own != depth);
        let other_depth = others.find_map(Depth::limit);
        (self.results, self.is_unlimited) = (Some(results), limit.is_none());
        let run = json!({
            "count": count,
            "seconds": processors.start.elapsed().as_secs_f64(),
            "onGpu": processors.on_gpu,
            "hasGpuFailed": matches!(processors.opened, Some(Err(_))),
            "isTooDeepForGpu": is_too_deep,
            "otherDepth": other_depth,
            "recordsEnding": self.records_ending(),
            "histogram": self.histogram(),
        });
        Ok(run.to_string())
    }
}

/// The CPU and any GPU, during one run.
struct Processors<'a> {
    backend: Backend,
    unopened: Option<&'a WebGpu>,
    opened: Option<Result<&'a Gpu, SolveError>>,
    start: Instant,
    done: usize,
    on_gpu: usize,
    /// It is given the number of boards that are done.
    report: &'a dyn Fn(f64),
}

impl Processors<'_> {
    async fn solve(&mut self, mut rest: Boards<'_>, depth: Depth) -> Result<Results, SolveError> {
        let (cpu, request) = (Solver::on_this_thread(), Request::new(depth).lines(true));
        let (moves, start) = (depth.limit().unwrap_or(MAX_DEPTH), self.start);
        let query = Query::new(moves, Goal::BestLine);
        let (is_forced, fits_gpu) = (self.backend == Backend::Gpu, depth != Depth::Unlimited);
        let (mut schedule, mut starts_gpu, mut gpu_speed) = (Schedule::new(false), is_forced, None);
        let (mut solutions, mut unlimited) = (Vec::new(), Vec::new());
        while rest.len() > 0 {
            if let Some(gpu) = self.unopened.take_if(|_| starts_gpu && fits_gpu) {
                self.opened = Some(gpu.open().await);
            }
            let began = start.elapsed();
            let plan = schedule.begin(began, rest, moves, gpu_speed);
            starts_gpu |= plan.starts_gpu;
            let device = match &self.opened {
                Some(Ok(gpu)) if fits_gpu && (is_forced || plan.gpu_share.is_some()) => Some(*gpu),
                _ => None,
            };
            schedule.record_offer(moves, device.is_some());
            let cells = match device {
                None => plan.cells,
                Some(_) if is_forced => rest.cells(),
                Some(gpu) => {
                    let stretch = gpu.signal_delay().div_duration_f64(BRIEF_DELAY).max(1.0);
                    rest.cells().min((plan.cells as f64 * stretch) as usize)
                }
            };
            let portion = { rest }.take_piece(cells).unwrap_or(rest);
            if let Some(gpu) = device {
                let report = |share| {
                    (self.report)(self.done as f64 + f64::from(share) * portion.len() as f64)
                };
                match gpu.solve(Kernel::Tree, portion, query, &report).await {
                    Ok(some) => solutions.extend(some),
                    Err(error) => {
                        (self.opened, gpu_speed) = (Some(Err(error)), None);
                        schedule = Schedule::new(false);
                        continue;
                    }
                }
                let speed = portion.cells() as f64 / (start.elapsed() - began).as_secs_f64();
                (self.on_gpu, gpu_speed) = (
                    self.on_gpu + portion.len(),
                    speed.is_finite().then_some(speed),
                );
            } else {
                let results = cpu.run_boards(portion, &request)?;
                match results.values {
                    Values::Solutions(_, some) => solutions.extend(some),
                    _ => unlimited.extend(results),
                }
            }
            schedule.end(start.elapsed(), moves, portion.cells(), device.is_some());
            (rest, self.done) = (rest.split_at(portion.len()).1, self.done + portion.len());
            (self.report)(self.done as f64);
        }
        Ok(Results::from(match depth {
            Depth::Limited(depth) => Values::Solutions(depth, solutions),
            Depth::Unlimited => Values::Each(unlimited),
        }))
    }
}

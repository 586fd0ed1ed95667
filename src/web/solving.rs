//! Solves a set a portion at a time, by the library's schedule.
//!
//! A worker has one thread, which must rest while WebGPU works. So a portion goes wholly to the CPU
//! or wholly to the GPU, where the library would split it.

use std::time::Duration;

use js_sys::Function;
use serde_json::json;
use wasm_bindgen::prelude::*;
use web_time::Instant;

use super::failure::{Failure, Outcome};
use super::gpu::WebGpu;
use super::korean::both;
use super::one_thread;
use super::set::BoardSet;
use crate::input::Record;
use crate::puzzle::{Goal, Query};
use crate::solver::Values;
use crate::solver::schedule::Schedule;
use crate::{Backend, Depth, Kernel, MAX_DEPTH, MAX_GPU_DEPTH, Request, Results};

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
        backend: &str,
        gpu: Option<WebGpu>,
        progress: &Function,
    ) -> Outcome<String> {
        let (backend, start): (Backend, _) = (backend.parse()?, Instant::now());
        let (depth, moves) = (
            limit.map_or(Depth::Unlimited, Depth::from),
            limit.unwrap_or(MAX_DEPTH),
        );
        let (cpu, request) = (
            one_thread(Backend::Cpu, moves)?,
            Request::new(depth).lines(true),
        );
        let query = Query {
            depth: moves,
            goal: Goal::BestLine,
        };
        let mut unopened = gpu.as_ref().filter(|gpu| match backend {
            _ if moves > MAX_GPU_DEPTH => false,
            Backend::Auto => !gpu.adapter.is_software(),
            other => other == Backend::Gpu,
        });
        let (mut schedule, mut starts_gpu) = (Schedule::new(false), backend == Backend::Gpu);
        let (mut opened, mut on_gpu, mut gpu_speed) = (None, 0, None);
        let (count, mut rest) = (self.boards.len(), self.boards.view());
        let report =
            |boards: f64| drop(progress.call1(&JsValue::NULL, &(boards / count as f64).into()));
        self.results.clear();
        while rest.len() > 0 {
            if let Some(gpu) = unopened.take_if(|_| starts_gpu) {
                opened = Some(gpu.open().await);
            }
            let (first, began) = (count - rest.len(), start.elapsed());
            let plan = schedule.begin(began, rest, moves, gpu_speed);
            starts_gpu |= plan.starts_gpu;
            let device = match &opened {
                Some(Ok(gpu)) if backend == Backend::Gpu || plan.gpu_share.is_some() => Some(*gpu),
                _ => None,
            };
            schedule.record_offer(moves, device.is_some());
            let cells = match device {
                None => plan.cells,
                Some(_) if backend == Backend::Gpu => rest.cells(),
                Some(gpu) => {
                    let stretch = gpu.signal_delay().div_duration_f64(BRIEF_DELAY).max(1.0);
                    rest.cells().min((plan.cells as f64 * stretch) as usize)
                }
            };
            let portion = { rest }.take_piece(cells).unwrap_or(rest);
            let results = if let Some(gpu) = device {
                let report = |share| report(first as f64 + f64::from(share) * portion.len() as f64);
                let values = match gpu.solve(Kernel::Tree, portion, query, &report).await {
                    Ok(solutions) => Values::Solutions(solutions),
                    Err(error) => {
                        (opened, gpu_speed) = (Some(Err(error)), None);
                        schedule = Schedule::new(false);
                        continue;
                    }
                };
                let speed = portion.cells() as f64 / (start.elapsed() - began).as_secs_f64();
                (on_gpu, gpu_speed) = (on_gpu + portion.len(), speed.is_finite().then_some(speed));
                Results::new(depth, values)
            } else {
                cpu.run_boards(portion, &request)?
            };
            schedule.end(start.elapsed(), moves, portion.cells());
            if let Some((index, cause)) = results.first_unsettled() {
                return Err(Failure::at_board(self.record(first + index), cause));
            }
            self.results.push(results);
            rest = rest.split_at(portion.len()).1;
            report((first + portion.len()) as f64);
        }
        let is_other =
            |&stated: &u64| stated != Record::UNLIMITED && Some(stated) != limit.map(u64::from);
        let mut stated_depths = self
            .chunks
            .iter()
            .flat_map(|(_, chunk)| chunk.stated_depths());
        let run = json!({
            "count": count,
            "seconds": start.elapsed().as_secs_f64(),
            "onGpu": on_gpu,
            "gpuFailure": opened.and_then(Result::err).map(|error| both(&error)),
            "isTooDeepForGpu": moves > MAX_GPU_DEPTH,
            "otherDepth": stated_depths.find(is_other),
            "recordsEnding": self.records_ending(),
            "histogram": self.histogram(),
        });
        Ok(run.to_string())
    }
}

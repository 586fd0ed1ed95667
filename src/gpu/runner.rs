//! Solves boards on a device. Several runners share one, each on its own thread, so that one
//! uploads or reads back while another's dispatches run.

use std::ops::ControlFlow;

use super::buffers::Buffers;
use super::device::Device;
use super::layout::Packed;
use super::plan::{Capacity, Plan};
use super::shader::{Kernel, padded};
use crate::error::SolveError;
use crate::puzzle::{Batch, Boards, Goal, Query, Solution};

/// Hears the share of the work that is done, after each submission, and may call the work off.
type Pulse<'a> = &'a dyn Fn(f32) -> ControlFlow<()>;

pub(crate) struct Runner<'a> {
    pub(super) device: &'a Device,
    kernel: Kernel,
    pub(super) buffers: Buffers,
    packed: Packed,
}

impl<'a> Runner<'a> {
    pub fn new(device: &'a Device, kernel: Kernel) -> Self {
        Self {
            device,
            kernel,
            buffers: Buffers::new(device),
            packed: Packed::default(),
        }
    }

    /// Compiles the pipelines that `boards` need and that the device lacks.
    pub fn prepare(&mut self, boards: Boards<'_>) -> Result<(), SolveError> {
        boards
            .grouped(padded)
            .into_iter()
            .try_for_each(|(size, _)| self.pipeline(size).map(drop))
    }

    /// The solutions, unless `pulse` called the work off.
    pub fn solve(
        &mut self,
        boards: Boards<'_>,
        query: Query,
        pulse: Pulse<'_>,
    ) -> Result<Option<Vec<Solution>>, SolveError> {
        let mut solutions = vec![Solution::default(); boards.len()];
        let mut done = 0;
        for (size, indices) in boards.grouped(padded) {
            let pipeline = self.pipeline(size)?;
            let plan = self.stage(boards, &indices, size, query);
            let pulse = |share: f32| {
                pulse((done as f32 + share * indices.len() as f32) / boards.len() as f32)
            };
            let Some(solved) = self.run(&pipeline, &plan, &pulse)? else {
                return Ok(None);
            };
            for (&index, solution) in indices.iter().zip(solved) {
                solutions[index] = solution;
            }
            done += indices.len();
        }
        Ok(Some(solutions))
    }

    /// Some drivers compile only at the first dispatch, so a new pipeline is run once, on a board
    /// with a tile in each corner.
    pub(super) fn pipeline(&mut self, size: usize) -> Result<wgpu::ComputePipeline, SolveError> {
        self.device.pipeline(self.kernel, size, |pipeline| {
            let mut ranks = vec![0; size * size];
            for corner in [0, size - 1, size * (size - 1), size * size - 1] {
                ranks[corner] = 1;
            }
            let mut batch = Batch::new();
            batch.push_ranks(size, &ranks);
            let plan = self.stage(
                batch.view(),
                &[0],
                size,
                Query {
                    depth: 2,
                    goal: Goal::BestLine,
                },
            );
            match self
                .run(pipeline, &plan, &|_| ControlFlow::Continue(()))?
                .as_deref()
            {
                Some([solution])
                    if solution.answer() == 4 && solution.moves().to_string() == "UL" =>
                {
                    Ok(())
                }
                _ => Err(SolveError::device(format!(
                    "the shader for size {size} failed its self-test"
                ))),
            }
        })
    }

    pub(super) fn stage(
        &mut self,
        boards: Boards<'_>,
        indices: &[usize],
        size: usize,
        query: Query,
    ) -> Plan {
        self.packed.pack(boards, indices, size);
        self.buffers.upload(self.device, &self.packed);
        Plan::new(
            self.kernel,
            size,
            indices.len(),
            query,
            Capacity::of(self.device.adapter.kind),
        )
    }

    fn run(
        &self,
        pipeline: &wgpu::ComputePipeline,
        plan: &Plan,
        pulse: Pulse<'_>,
    ) -> Result<Option<Vec<Solution>>, SolveError> {
        // One submission runs while the next is queued.
        let mut running = None;
        for (index, job) in plan.jobs.iter().enumerate() {
            if let Some(earlier) =
                running.replace(self.buffers.dispatch(self.device, pipeline, job, None)?)
            {
                self.device.wait(earlier)?;
                if pulse(index as f32 / plan.jobs.len() as f32).is_break() {
                    return Ok(None);
                }
            }
        }
        self.collect(plan).map(Some)
    }

    pub(super) fn collect(&self, plan: &Plan) -> Result<Vec<Solution>, SolveError> {
        let tallies = self
            .buffers
            .read_back(self.device, self.packed.tallies.len())?;
        tallies
            .into_iter()
            .map(|tally| tally.solution(plan.invocations_per_board))
            .collect()
    }
}

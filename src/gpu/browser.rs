//! The core on WebGPU. The browser drives the device, and watches it for hangs.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::ops::ControlFlow;
use std::rc::Rc;
use std::sync::LazyLock;
use std::time::Duration;

use web_time::Instant;

use super::Kernel;
use super::portable::device::{Device, Platform};
use super::portable::layout::Shape;
use super::portable::pack::Packed;
use super::portable::pipeline::Pipeline;
use super::portable::runner::Runner;
use super::portable::{discovery, self_test, shader};
use crate::error::SolveError;
use crate::puzzle::{Boards, Query, Solution};
use crate::simd::VectorLevel;

/// More than any shape takes for a padded cell, with its share of the entry.
const MOST_BYTES_A_CELL: usize = 2;

struct Browser;

impl Platform for Browser {
    fn now(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }

    fn drive(
        &self,
        _: &wgpu::Device,
        _: Option<wgpu::SubmissionIndex>,
    ) -> Result<(), wgpu::PollError> {
        Ok(())
    }
}

pub(crate) struct Gpu {
    /// It lasts as long as its worker.
    device: &'static Device,
    /// Kept for its buffers.
    runner: Cell<Option<Runner<'static>>>,
    pipelines: RefCell<HashMap<(Kernel, Shape), Rc<Pipeline>>>,
}

impl Gpu {
    pub async fn open() -> Result<Self, SolveError> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let raw = instance.request_adapter(&options).await;
        let raw = raw.map_err(|_| SolveError::NoAdapter)?;
        let device = Device::open((discovery::describe(raw.get_info()), raw), &Browser).await?;
        Ok(Self {
            device: Box::leak(Box::new(device)),
            runner: Cell::default(),
            pipelines: RefCell::default(),
        })
    }

    pub async fn solve(
        &self,
        kernel: Kernel,
        boards: Boards<'_>,
        query: Query,
    ) -> Result<Vec<Solution>, SolveError> {
        let mut runner = self
            .runner
            .take()
            .unwrap_or_else(|| Runner::new(self.device));
        let mut solutions = vec![Solution::default(); boards.len()];
        for (size, indices) in boards.grouped(Shape::padded) {
            let least = Shape {
                size,
                ..Shape::SMALLEST
            };
            for some in indices.chunks(runner.batch_bytes() / (MOST_BYTES_A_CELL * size * size)) {
                let packed = Packed::new(VectorLevel::best(), boards, some, query.depth, least);
                let pipeline = self.pipeline(kernel, packed.shape).await?;
                let solved = runner
                    .solve(&pipeline, &[&packed], query, &|_| ControlFlow::Continue(()))
                    .await?;
                for (&index, solution) in some.iter().zip(solved.into_iter().flatten()) {
                    solutions[index] = solution;
                }
            }
        }
        self.runner.set(Some(runner));
        Ok(solutions)
    }

    async fn pipeline(&self, kernel: Kernel, shape: Shape) -> Result<Rc<Pipeline>, SolveError> {
        if let Some(known) = self.pipelines.borrow().get(&(kernel, shape)) {
            return Ok(Rc::clone(known));
        }
        let source = shader::source(kernel, shape);
        let new = Rc::new(self_test::compile(self.device, kernel, shape, &source).await?);
        let mut pipelines = self.pipelines.borrow_mut();
        pipelines.insert((kernel, shape), Rc::clone(&new));
        Ok(new)
    }
}

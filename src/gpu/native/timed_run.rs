//! A run with its phases kept apart, to time each.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use pollster::block_on;

use super::queue::OrderQueue;
use super::ticket::{Ticket, take_batch};
use super::{Gpu, platform, threads};
use crate::context::Context;
use crate::error::SolveError;
use crate::gpu::GpuPhases;
use crate::gpu::portable::runner::Runner;
use crate::gpu::portable::submitter::Totals;
use crate::gpu::portable::{self_test, shader};
use crate::puzzle::{Boards, Query};

impl Gpu {
    /// Solves `boards` on a new device of the same adapter. A driver's panic becomes an error, but
    /// no watchdog looks for a hang.
    pub fn time_phases(
        &self,
        context: Context<'_>,
        boards: Boards<'_>,
        query: Query,
    ) -> Result<GpuPhases, SolveError> {
        std::thread::scope(|scope| {
            let timing =
                threads::builder().spawn_scoped(scope, || self.run_phases(context, boards, query));
            let outcome = timing.map_err(SolveError::device)?.join();
            outcome.unwrap_or_else(|panic| Err(threads::panic_as_error(&*panic)))
        })
    }

    fn run_phases(
        &self,
        context: Context<'_>,
        mut boards: Boards<'_>,
        query: Query,
    ) -> Result<GpuPhases, SolveError> {
        let (mut phases, mut totals) = (GpuPhases::default(), Totals::new());
        let (kernel, name) = (
            self.shared.kernel,
            self.adapter().map(|adapter| &*adapter.name),
        );
        let device = timed(&mut phases.start_up, || platform::open(name, |_| true))?;
        let (mut runner, queue) = (Runner::timed(&device), OrderQueue::default());
        while let Some(batch) = take_batch(&mut boards) {
            let ticket = timed(&mut phases.upload, || Ticket::new(context, batch, query));
            for shape in ticket.orders().map(|order| order.packed.shape) {
                if !queue.request(shape) {
                    let compile = || {
                        block_on(self_test::compile(
                            &device,
                            kernel,
                            shape,
                            &shader::source(kernel, shape),
                        ))
                    };
                    queue.add_pipeline(timed(&mut phases.compile, compile)?);
                }
            }
            queue.add_orders(ticket.orders());
            while let Some((pipeline, orders)) = queue.take_batch(runner.batch_bytes()) {
                let parts = Vec::from_iter(orders.iter().map(|order| &order.packed));
                timed(&mut phases.upload, || {
                    runner.upload(&parts);
                    block_on(runner.flush())
                })?;
                totals += block_on(
                    runner.search(&pipeline, &parts, query, &|_| ControlFlow::Continue(())),
                )?;
                timed(&mut phases.readback, || block_on(runner.read_back(&parts)))?;
            }
        }
        let device_time = totals.device_time.filter(|time| !time.is_zero());
        Ok(GpuPhases {
            kernel: device_time.unwrap_or(totals.host_time),
            timestamps: device_time.is_some(),
            nodes: totals.nodes,
            lane_steps: totals.lane_steps,
            ..phases
        })
    }
}

fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    *total += start.elapsed();
    result
}

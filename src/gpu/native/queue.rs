//! Where packed boards wait for their pipeline and for a feeder.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, OnceLock, PoisonError, Weak};
use std::time::Duration;

use crate::gpu::portable::layout::Shape;
use crate::gpu::portable::pack::Packed;
use crate::gpu::portable::pipeline::Pipeline;
use crate::parallel::lock;
use crate::puzzle::{Query, Solution};

/// One worker's boards of one shape.
pub(super) struct Order {
    pub packed: Packed,
    pub query: Query,
    pub cells: usize,
    pub solutions: OnceLock<Vec<Solution>>,
}

#[derive(Default)]
struct Waiting {
    /// Dropping an order withdraws it.
    orders: VecDeque<Weak<Order>>,
    /// Shapes with no pipeline yet. The first is being compiled.
    wanted: VecDeque<Shape>,
    pipelines: Vec<Arc<Pipeline>>,
    is_closed: bool,
}

impl Waiting {
    fn pipeline(&self, shape: Shape) -> Option<&Arc<Pipeline>> {
        self.pipelines
            .iter()
            .find(|pipeline| pipeline.shape == shape)
    }

    /// The oldest order that can run, and all that can run with it, up to `bytes`.
    fn take_batch(&mut self, bytes: usize) -> Option<(Arc<Pipeline>, Vec<Arc<Order>>)> {
        // `oldest` is held, so that it cannot be withdrawn and leave the batch empty.
        let (pipeline, oldest) = self
            .orders
            .iter()
            .filter_map(Weak::upgrade)
            .find_map(|order| Some((Arc::clone(self.pipeline(order.packed.shape)?), order)))?;
        let (mut batch, mut total) = (Vec::new(), 0);
        self.orders.retain(|order| match order.upgrade() {
            Some(order) if (order.packed.shape, order.query) == (pipeline.shape, oldest.query) => {
                total += order.packed.bytes();
                let is_taken = total <= bytes || batch.is_empty();
                batch.extend(is_taken.then_some(order));
                !is_taken
            }
            other => other.is_some(),
        });
        Some((pipeline, batch))
    }
}

#[derive(Default)]
pub(super) struct OrderQueue {
    state: Mutex<Waiting>,
    changed: Condvar,
}

impl OrderQueue {
    /// Whether `shape` has its pipeline. If not, it is put in line for one.
    pub fn request(&self, shape: Shape) -> bool {
        let mut state = lock(&self.state);
        let is_ready = state.pipeline(shape).is_some();
        if !is_ready && !state.wanted.contains(&shape) {
            state.wanted.push_back(shape);
            self.changed.notify_all();
        }
        is_ready
    }

    /// The next shape to compile, once there is one, unless the queue closes.
    pub fn next_shape(&self) -> Option<Shape> {
        self.wait_for(|state| state.wanted.front().copied())
    }

    pub fn add_pipeline(&self, pipeline: Pipeline) {
        self.update(|state| {
            state.wanted.retain(|&shape| shape != pipeline.shape);
            state.pipelines.push(Arc::new(pipeline));
        });
    }

    pub fn add_orders<'a>(&self, orders: impl Iterator<Item = &'a Arc<Order>>) {
        self.update(|state| state.orders.extend(orders.map(Arc::downgrade)));
    }

    /// The next batch of at most `bytes`, if there is one now.
    pub fn take_batch(&self, bytes: usize) -> Option<(Arc<Pipeline>, Vec<Arc<Order>>)> {
        lock(&self.state).take_batch(bytes)
    }

    /// The next batch of at most `bytes`, once there is one, unless the queue closes.
    pub fn next_batch(&self, bytes: usize) -> Option<(Arc<Pipeline>, Vec<Arc<Order>>)> {
        self.wait_for(|state| state.take_batch(bytes))
    }

    pub fn deliver(&self, orders: &[Arc<Order>], solutions: Vec<Vec<Solution>>) {
        self.update(|_| {
            for (order, solutions) in orders.iter().zip(solutions) {
                order.solutions.get_or_init(|| solutions);
            }
        });
    }

    /// Waits up to `timeout` for a delivery or a pipeline that makes `is_over` true.
    pub fn wait(&self, timeout: Duration, is_over: impl Fn(&[Arc<Pipeline>]) -> bool) -> bool {
        let state = lock(&self.state);
        let waited = self
            .changed
            .wait_timeout_while(state, timeout, |state| !is_over(&state.pipelines));
        !waited.unwrap_or_else(PoisonError::into_inner).1.timed_out()
    }

    pub fn close(&self) {
        self.update(|state| state.is_closed = true);
    }

    pub fn is_closed(&self) -> bool {
        lock(&self.state).is_closed
    }

    fn update(&self, change: impl FnOnce(&mut Waiting)) {
        change(&mut lock(&self.state));
        self.changed.notify_all();
    }

    fn wait_for<T>(&self, mut take: impl FnMut(&mut Waiting) -> Option<T>) -> Option<T> {
        let mut state = lock(&self.state);
        while !state.is_closed {
            if let Some(taken) = take(&mut state) {
                return Some(taken);
            }
            state = self
                .changed
                .wait(state)
                .unwrap_or_else(PoisonError::into_inner);
        }
        None
    }
}

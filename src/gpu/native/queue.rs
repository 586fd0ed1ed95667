//! Where boards wait for their pipeline and for a feeder.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, PoisonError, Weak};
use std::time::Duration;

use crate::gpu::portable::parts::{DeviceBatch, Part};
use crate::gpu::portable::pipeline::Pipeline;
use crate::gpu::portable::shape::Shape;
use crate::parallel::lock;

#[derive(Default)]
struct Waiting {
    /// Dropping a part withdraws it.
    parts: VecDeque<Weak<Part>>,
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

    fn request(&mut self, shape: Shape) -> bool {
        let is_ready = self.pipeline(shape).is_some();
        if !is_ready && !self.wanted.contains(&shape) {
            self.wanted.push_back(shape);
        }
        is_ready
    }

    /// The oldest part that can run, and all that can run with it.
    fn take_batch(&mut self) -> Option<DeviceBatch> {
        let (mut batch, mut parts) = (DeviceBatch::default(), std::mem::take(&mut self.parts));
        parts.retain(|part| {
            part.upgrade().is_some_and(|part| {
                !(self.pipeline(part.shape()).is_some() && batch.try_add(&part))
            })
        });
        self.parts = parts;
        (batch.boards > 0).then_some(batch)
    }
}

#[derive(Default)]
pub(super) struct Queue {
    state: Mutex<Waiting>,
    changed: Condvar,
}

impl Queue {
    /// Whether `shape` has its pipeline. If not, it is put in line for one.
    pub fn request(&self, shape: Shape) -> bool {
        let is_ready = lock(&self.state).request(shape);
        if !is_ready {
            self.changed.notify_all();
        }
        is_ready
    }

    /// The next shape to compile, once there is one, unless the queue closes.
    pub fn next_shape(&self) -> Option<Shape> {
        self.wait_for(|state| state.wanted.front().copied())
    }

    pub fn add_pipeline(&self, pipeline: Arc<Pipeline>) {
        self.update(|state| {
            state.wanted.retain(|&shape| shape != pipeline.shape);
            state.pipelines.push(pipeline);
        });
    }

    /// The pipeline of `shape`, once it is compiled, unless the queue closes.
    pub fn pipeline(&self, shape: Shape) -> Option<Arc<Pipeline>> {
        self.request(shape);
        self.wait_for(|state| state.pipeline(shape).cloned())
    }

    /// Their shapes are put in line for any pipelines that they lack.
    pub fn add_parts<'a>(&self, parts: impl Iterator<Item = &'a Arc<Part>>) {
        self.update(|state| {
            for part in parts {
                state.request(part.shape());
                state.parts.push_back(Arc::downgrade(part));
            }
        });
    }

    /// The next batch, once there is one, unless the queue closes.
    pub fn next_batch(&self) -> Option<DeviceBatch> {
        self.wait_for(Waiting::take_batch)
    }

    /// Wakes those who wait for their parts.
    pub fn announce_results(&self) {
        self.update(|_| ());
    }

    /// Waits up to `timeout` for results or a pipeline that makes `is_over` true.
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

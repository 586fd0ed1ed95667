//! The pipelines of a caller that has one thread, and so compiles each when it first needs it.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use super::device::Device;
use super::pipeline::Pipeline;
use super::shape::Shape;
use super::{self_test, shader};
use crate::error::SolveError;
use crate::gpu::Kernel;

#[derive(Default)]
pub struct PipelineCache {
    known: RefCell<HashMap<(Kernel, Shape), Arc<Pipeline>>>,
    pub compile_time: Cell<Duration>,
}

impl PipelineCache {
    pub async fn get(
        &self,
        device: &Device,
        kernel: Kernel,
        shape: Shape,
    ) -> Result<Arc<Pipeline>, SolveError> {
        if let Some(known) = self.known.borrow().get(&(kernel, shape)) {
            return Ok(Arc::clone(known));
        }
        let start = device.platform.now();
        let source = shader::source(kernel, shape);
        let new = self_test::compile(device, kernel, shape, &source).await?;
        self.compile_time
            .update(|time| time + (device.platform.now() - start));
        let mut known = self.known.borrow_mut();
        known.insert((kernel, shape), Arc::clone(&new));
        Ok(new)
    }
}

//! What a benchmark times: a [`Config`] for each row, and a [`Runner`] that solves boards with it.

use std::num::NonZeroUsize;

use hashbrown::HashMap;

use crate::error::SolveError;
use crate::gpu::{GpuPhases, Kernel};
use crate::puzzle::Batch;
use crate::solver::{Backend, Request, Solver, SolverBuilder};

/// What one row of a report runs on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Config {
    pub backend: Backend,
    pub kernel: Option<Kernel>,
    pub threads: NonZeroUsize,
}

impl Config {
    pub fn new(backend: Backend, kernel: Option<Kernel>, threads: NonZeroUsize) -> Self {
        Self {
            backend,
            kernel,
            threads,
        }
    }

    pub fn prunes(self) -> bool {
        self.backend == Backend::Cpu || self.kernel == Some(Kernel::Tree)
    }
}

/// It is async because a browser cannot block on its workers or its GPU.
pub(crate) trait Runner {
    async fn answers(&self, on: Config, batch: &Batch, depth: u8) -> Result<Vec<u64>, SolveError>;

    /// `None` on the CPU, and where the clock is too coarse.
    fn gpu_phases(&self, _: Config, _: &Batch, _: u8) -> Option<Result<GpuPhases, SolveError>> {
        None
    }
}

/// The runner everywhere but in a browser. Its solvers keep their shaders between workloads.
pub(super) struct Solvers(HashMap<Config, Solver>);

impl Solvers {
    pub fn new(builder: &SolverBuilder, configs: &[Config]) -> Result<Self, SolveError> {
        let build = |&on: &Config| {
            let mut builder = builder.clone().backend(on.backend).threads(on.threads);
            if let Some(kernel) = on.kernel {
                builder = builder.kernel(kernel);
            }
            Ok((on, builder.build()?))
        };
        let solvers: Result<_, _> = configs.iter().map(build).collect();
        solvers.map(Self)
    }
}

impl Runner for Solvers {
    async fn answers(&self, on: Config, batch: &Batch, depth: u8) -> Result<Vec<u64>, SolveError> {
        self.0[&on].run(batch, &Request::new(depth))?.into_answers()
    }

    fn gpu_phases(
        &self,
        on: Config,
        batch: &Batch,
        depth: u8,
    ) -> Option<Result<GpuPhases, SolveError>> {
        self.0[&on].time_gpu_phases_at(batch, depth)
    }
}

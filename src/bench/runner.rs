//! What a benchmark times: a [`Config`] for each row, and a [`Runner`] that solves boards with it.

use std::num::NonZeroUsize;
use std::sync::OnceLock;

use hashbrown::HashMap;

use crate::error::SolveError;
use crate::generate::Filter;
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
        self.backend != Backend::Reference && self.kernel != Some(Kernel::Sequences)
    }
}

/// It is async because a browser cannot block on its workers or its GPU.
pub(crate) trait Runner {
    async fn answers(&self, on: Config, batch: &Batch, depth: u8) -> Result<Vec<u64>, SolveError>;

    /// The answer of each board that needs all `depth` moves and has one solution, and 0 for the others.
    /// A runner that cannot filter is given no such workload.
    fn puzzles(&self, _: Config, _: &Batch, _: u8) -> Result<Vec<u64>, SolveError> {
        unreachable!("this runner makes no puzzles")
    }

    /// Whether a GPU is taking work.
    fn uses_gpu(&self, on: Config) -> bool {
        on.kernel.is_some()
    }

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

    fn puzzles(&self, on: Config, batch: &Batch, depth: u8) -> Result<Vec<u64>, SolveError> {
        let (filter, mut answers) = (
            Filter::default().needs_moves(depth.into()).unique(true),
            vec![0; batch.len()],
        );
        // As in `gen` and `filter`, each worker takes some boards through every step.
        let (solver, mut boards, mut rest) = (&self.0[&on], batch.view(), &mut answers[..]);
        let cells = solver
            .chunk_cells()
            .min(boards.cells().div_ceil(solver.threads()));
        let pieces = std::iter::from_fn(|| boards.take_piece(cells));
        let failure = OnceLock::new();
        solver.for_each_task(
            pieces.map_while(|piece| Some((piece, rest.split_off_mut(..piece.len())?))),
            |(piece, answers)| match filter.solve(solver, &piece.to_batch(), Request::new(depth)) {
                Ok(puzzles) => puzzles
                    .iter()
                    .for_each(|(at, best)| answers[*at] = best.answer()),
                Err(error) => drop(failure.set(error)),
            },
        );
        failure.into_inner().map_or(Ok(answers), Err)
    }

    fn uses_gpu(&self, on: Config) -> bool {
        self.0[&on].adapter().is_some()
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

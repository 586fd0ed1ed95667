//! Chooses a back end and spreads work over it.

mod auto;
mod builder;

use std::fmt;
use std::sync::{Mutex, PoisonError};

use auto::Auto;
pub use builder::{Backend, SolverBuilder};

use crate::cpu::Cpu;
use crate::crew::{self, lock};
use crate::error::SolveError;
use crate::gpu::native::{FEEDERS, Gpu};
use crate::gpu::{Adapter, GpuPhases};
use crate::input::{CPU_PIECE, Chunk, InputError, Pace, Reader};
use crate::progress::Progress;
use crate::puzzle::{Batch, Boards, Goal, Query, Solution};
use crate::reference;
use crate::vector::VectorLevel;

/// Solves batches of boards. It can be shared between threads, and keeps its GPU and its shaders
/// from one batch to the next.
pub struct Solver {
    depth: u8,
    cpu: Cpu,
    engine: Engine,
}

enum Engine {
    Reference,
    Cpu,
    Gpu(Gpu),
    Auto(Box<Auto>),
}

impl Solver {
    /// A solver for five moves on [`Backend::Auto`].
    pub fn new() -> Self {
        Self::builder()
            .build()
            .expect("the default settings are valid")
    }

    /// The way to any other settings.
    pub fn builder() -> SolverBuilder {
        SolverBuilder::default()
    }

    /// Each board's answer and best line, in order. Only [`Backend::Gpu`] can fail.
    pub fn solve(&self, batch: &Batch) -> Result<Vec<Solution>, SolveError> {
        self.run(batch.view(), Goal::BestLine)
    }

    /// Each board's answer, in order. This is a little faster than [`Solver::solve`].
    pub fn answers(&self, batch: &Batch) -> Result<Vec<u64>, SolveError> {
        Ok(self
            .run(batch.view(), Goal::Answer)?
            .iter()
            .map(Solution::answer)
            .collect())
    }

    /// Takes `reader`'s boards through `work` on all of this solver's threads, in bounded memory,
    /// and gives the results to `sink` in input order. It stops at the first error in that order.
    ///
    /// ```
    /// use tilemax::Solver;
    /// use tilemax::input::{Reader, Source};
    ///
    /// let reader = Reader::new([Source::from_bytes("example", "2\n2 2\n4 0\n1\n64\n")]);
    /// let (solver, mut answers) = (Solver::new(), Vec::new());
    /// solver.stream::<_, Box<dyn std::error::Error + Send + Sync>>(
    ///     reader,
    ///     |chunk| Ok(solver.answers(chunk.boards())?),
    ///     |some| Ok(answers.extend(some)),
    /// )?;
    /// assert_eq!(answers, [8, 64]);
    /// # Ok::<(), Box<dyn std::error::Error + Send + Sync>>(())
    /// ```
    pub fn stream<T: Send, E: From<InputError> + Send>(
        &self,
        reader: Reader,
        work: impl Fn(Chunk) -> Result<T, E> + Sync,
        sink: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        reader.run(self, work, sink)
    }

    /// The most moves in a line.
    pub fn depth(&self) -> u8 {
        self.depth
    }

    /// The number of CPU threads.
    pub fn threads(&self) -> usize {
        self.cpu.threads.count()
    }

    /// The vector instructions that the CPU uses.
    pub fn vector_level(&self) -> VectorLevel {
        self.cpu.level
    }

    /// The adapter that is taking work now, if any.
    pub fn adapter(&self) -> Option<&Adapter> {
        self.gpu()?.adapter()
    }

    /// How far the solver has got. Another thread may ask while it works.
    pub fn progress(&self) -> Progress {
        self.cpu.meter.read()
    }

    /// Finds the answers to `batch` on a newly opened device, one phase at a time, and times
    /// each. It is `None` unless the back end is [`Backend::Gpu`].
    pub fn time_gpu_phases(&self, batch: &Batch) -> Option<Result<GpuPhases, SolveError>> {
        let Engine::Gpu(gpu) = &self.engine else {
            return None;
        };
        let query = Query {
            depth: self.depth,
            goal: Goal::Answer,
        };
        Some(gpu.time_phases(batch.view(), query, self.cpu.level, &self.cpu.threads))
    }

    /// The GPU, while it is taking work.
    fn gpu(&self) -> Option<&Gpu> {
        match &self.engine {
            Engine::Gpu(gpu) => Some(gpu),
            Engine::Auto(auto) => auto.processors.gpu().filter(|_| auto.is_helping()),
            Engine::Reference | Engine::Cpu => None,
        }
    }

    fn run(&self, boards: Boards<'_>, goal: Goal) -> Result<Vec<Solution>, SolveError> {
        let query = Query {
            depth: self.depth,
            goal,
        };
        // The slack keeps a chunk of a stream, which has its own worker, in one piece. A GPU that
        // works alone cuts its own batches.
        let cells = self.piece_cells();
        if boards.cells() <= cells + cells / 2 || matches!(self.engine, Engine::Gpu(_)) {
            return self.solve_piece(boards, query);
        }
        // Pieces are cut as they are taken, since they grow when a GPU joins.
        let rest = Mutex::new(boards);
        let solved = Mutex::new(Ok(vec![Solution::default(); boards.len()]));
        crew::run(
            || self.workers(),
            |hire| loop {
                let (start, piece) = {
                    let mut rest = lock(&rest);
                    (
                        boards.len() - rest.len(),
                        rest.take_piece(self.piece_cells()),
                    )
                };
                let Some(piece) = piece else { break };
                self.foresee((boards.len() - start) as f64 / start.max(1) as f64);
                hire();
                match (self.solve_piece(piece, query), &mut *lock(&solved)) {
                    (Ok(some), Ok(all)) => all[start..][..some.len()].copy_from_slice(&some),
                    (Err(error), all @ Ok(_)) => *all = Err(error),
                    (_, Err(_)) => break,
                }
            },
        );
        solved.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    fn solve_piece(&self, boards: Boards<'_>, query: Query) -> Result<Vec<Solution>, SolveError> {
        let meter = &self.cpu.meter;
        match &self.engine {
            Engine::Reference => {
                Ok(self
                    .cpu
                    .threads
                    .map(&Vec::from_iter(0..boards.len()), |&index| {
                        let solution = reference::solve(&boards.board(index), query.depth);
                        meter.add_boards(1);
                        solution
                    }))
            }
            Engine::Cpu => Ok(self.cpu.solve(boards, query)),
            Engine::Gpu(gpu) => gpu.solve(boards, query, self.cpu.level, &self.cpu.threads),
            Engine::Auto(auto) => Ok(auto.solve(&self.cpu, boards, query)),
        }
    }
}

impl Pace for Solver {
    /// A worker that waits for the GPU uses no core, so another may take its place.
    fn workers(&self) -> usize {
        match &self.engine {
            Engine::Gpu(_) => self.threads() + FEEDERS,
            _ => self.threads(),
        }
    }

    /// The workers' pieces together make the GPU's batches.
    fn piece_cells(&self) -> usize {
        let share = |gpu: &Gpu| gpu.appetite() / self.workers();
        self.gpu().map_or(0, share).max(CPU_PIECE)
    }

    fn foresee(&self, ahead: f64) {
        if let Engine::Auto(auto) = &self.engine {
            auto.foresee(ahead);
        }
    }

    fn vector_level(&self) -> VectorLevel {
        self.cpu.level
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Solver")
            .field("depth", &self.depth)
            .field("adapter", &self.adapter())
            .finish_non_exhaustive()
    }
}

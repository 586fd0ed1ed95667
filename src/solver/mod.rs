//! The solver: the one way into every back end.

#[cfg(feature = "gpu")]
mod auto;
mod builder;
mod by_depth;
mod each_move;
mod engine;
mod judge;
mod records;
mod request;
mod results;
#[cfg(any(feature = "gpu", all(feature = "web", target_family = "wasm")))]
pub(crate) mod schedule;
mod solved;
mod stream;
mod summary;

use std::fmt;
use std::sync::Arc;

pub use builder::{Backend, SolverBuilder};
#[cfg(all(feature = "web", target_family = "wasm"))]
pub(crate) use by_depth::ByDepth;
use engine::Engine;
pub use judge::{Judgement, Verdict};
pub(crate) use records::Row;
pub use request::Request;
pub use results::Results;
pub(crate) use results::Values;
pub use solved::Solved;
pub use summary::Summary;

use crate::control::{Context, Meter, Progress};
use crate::cpu;
use crate::error::SolveError;
use crate::gpu::{Adapter, GpuPhases};
use crate::parallel::Pool;
use crate::puzzle::{Batch, Board, Boards, Depth, Goal, Line, Query, Solution};
use crate::simd::VectorLevel;
use crate::unlimited::{self, Lines};

/// Solves batches of boards. It can be shared between threads, and keeps its threads, its GPU and
/// its shaders from one call to the next, whatever each call's depth.
pub struct Solver {
    depth: Depth,
    level: VectorLevel,
    pub(crate) pool: Pool,
    meter: Arc<Meter>,
    engine: Engine,
}

impl Solver {
    /// A solver on [`Backend::Auto`], with a thread for each core.
    pub fn new() -> Self {
        Self::builder()
            .build()
            .expect("the default settings are valid")
    }

    /// The way to any other settings.
    pub fn builder() -> SolverBuilder {
        SolverBuilder::default()
    }

    /// Solves each board of `batch`. It fails if the depth is too great for the back end, if the
    /// request is cancelled, or if the device of [`Backend::Gpu`] does.
    ///
    /// ```
    /// use tilemax::{Batch, Board, Depth, Request, Solver};
    ///
    /// let board: Board = "16 4 8 2\n4 2 32 2\n64 8 64 16\n32 2 16 4".parse()?;
    /// let (batch, solver) = (Batch::from_iter([board]), Solver::new());
    /// assert_eq!(solver.run(&batch, &Request::new(5))?.into_answers()?, [64]);
    ///
    /// for solved in solver.run(&batch, &Request::new(Depth::Unlimited).lines(true))?.iter() {
    ///     let solved = solved?;
    ///     assert_eq!((solved.answer(), solved.line().unwrap().moves().count()), (256, 22));
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn run(&self, batch: &Batch, request: &Request) -> Result<Results, SolveError> {
        self.run_boards(batch.view(), request)
    }

    pub(crate) fn run_boards(
        &self,
        boards: Boards<'_>,
        request: &Request,
    ) -> Result<Results, SolveError> {
        let Request { depth, goal, .. } = *request;
        if request.each_move {
            return self.run_each_move(boards, request);
        }
        let unread = Meter::default();
        let context = Context {
            level: self.level,
            pool: &self.pool,
            meter: if request.is_counted {
                &self.meter
            } else {
                &unread
            },
            cancel: &request.cancel,
        };
        let values = match depth {
            Depth::Limited(depth) => {
                let job_depth = request.job_depth.max(depth);
                self.engine.run(
                    context,
                    boards,
                    Query {
                        depth,
                        goal,
                        job_depth,
                    },
                )
            }
            Depth::Unlimited => {
                let lines = match goal {
                    Goal::Answer => Lines::None,
                    Goal::BestLine => request.longest_line.map_or(Lines::All, Lines::UpTo),
                };
                let solved = |it: unlimited::Settled| Solved {
                    is_unproved: it.is_unproved,
                    ..Solved::new(depth, it.answer, it.line)
                };
                let results = unlimited::solve(context, boards, lines).into_iter();
                Ok(Values::Each(
                    results.map(|result| result.map(solved)).collect(),
                ))
            }
        };
        // What a cancelled search returns means nothing.
        if request.cancel.is_cancelled() {
            return Err(SolveError::Cancelled);
        }
        values.map(Results::from)
    }

    /// Each board's answer at [`Solver::depth`]: short for the usual call to [`Solver::run`].
    pub fn answers(&self, batch: &Batch) -> Result<Vec<u64>, SolveError> {
        self.run(batch, &Request::new(self.depth))?.into_answers()
    }

    /// Each board's answer and best line at [`Solver::depth`].
    pub fn solve(&self, batch: &Batch) -> Result<Vec<Solved>, SolveError> {
        self.run(batch, &Request::new(self.depth).lines(true))?
            .iter()
            .collect()
    }

    /// One board's answer and best line. Many boards are far faster as a [`Batch`].
    ///
    /// ```
    /// let solution = tilemax::Solver::new().solve_board(&"2 2\n4 0".parse()?)?;
    /// assert_eq!((solution.answer(), solution.moves()), (8, "LU".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_board(&self, board: &Board) -> Result<Solved, SolveError> {
        Ok(self.solve(&Batch::from_iter([board]))?.remove(0))
    }

    /// Each board after the moves of `line`. This is many times faster than [`Board::play`] on each, and runs
    /// on the calling thread whatever the back end.
    pub fn play(&self, batch: &Batch, line: &Line) -> Batch {
        cpu::play(self.level, batch.view(), std::slice::from_ref(line))
    }

    /// The depth of [`Solver::answers`] and [`Solver::solve`].
    pub fn depth(&self) -> Depth {
        self.depth
    }

    /// The number of CPU threads.
    pub fn threads(&self) -> usize {
        self.pool.count()
    }

    /// The vector instructions that the CPU uses.
    pub fn vector_level(&self) -> VectorLevel {
        self.level
    }

    /// The adapter that is taking work now, if any.
    pub fn adapter(&self) -> Option<&Adapter> {
        #[cfg(feature = "gpu")]
        if let Some(gpu) = self.engine.gpu() {
            return gpu.adapter();
        }
        None
    }

    /// How far the solver has got. Another thread may ask while it works.
    pub fn progress(&self) -> Progress {
        self.meter.read()
    }

    /// Finds the answers to `batch` on a newly opened device, one phase at a time, and times
    /// each. It is `None` unless the back end is [`Backend::Gpu`].
    #[cfg_attr(not(feature = "gpu"), expect(unused_variables))]
    pub(crate) fn time_gpu_phases_at(
        &self,
        batch: &Batch,
        depth: u8,
    ) -> Option<Result<GpuPhases, SolveError>> {
        match &self.engine {
            #[cfg(feature = "gpu")]
            Engine::Gpu(gpu) => Some(gpu.time_phases(batch.view(), depth)),
            _ => None,
        }
    }

    /// The solutions at a depth that has a limit, as the back end gives them.
    pub(crate) fn solutions(&self, batch: &Batch, depth: u8) -> Result<Vec<Solution>, SolveError> {
        match self.run(batch, &Request::new(depth).lines(true))?.values {
            Values::Solutions(_, solutions) => Ok(solutions),
            _ => unreachable!("a limited search for lines gives solutions"),
        }
    }

    /// A solver that stays on the calling thread.
    pub(crate) fn on_this_thread() -> Self {
        let builder = Self::builder()
            .backend(Backend::Cpu)
            .threads(std::num::NonZeroUsize::MIN);
        builder.build().expect("the settings are valid")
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

//! A solver that Python holds from call to call, across `fork`, and until it exits.

use std::num::NonZeroUsize;
use std::process;
use std::sync::{Arc, Mutex, PoisonError, RwLock};

use pyo3::exceptions::PySystemExit;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use super::errors::Unsettled;
use super::portion::{Portion, lines_of};
use super::waiting::{TICK, run_unless, wait_unless};
use crate::cpu::rough_cost;
use crate::generate::Filter;
use crate::output::npy::Arrays;
use crate::parallel::lock;
use crate::puzzle::PIECE_CELLS;
use crate::{Backend, Batch, CancelToken, Request, Results, Solver, Summary, Verdict};

/// The fields of [`Arrays`].
type ArrayBytes = (Vec<u8>, Vec<u8>, Vec<u8>, Vec<u8>);

/// Some boards of a portion, once they are solved.
struct Piece<'a> {
    solver: &'a Solver,
    request: &'a Request,
    /// The place of its first board in the portion.
    start: usize,
    batch: Batch,
    results: Results,
}

#[pyclass(frozen, weakref)]
pub(super) struct Engine {
    /// `None` once the interpreter is exiting.
    solver: Arc<RwLock<Option<Solver>>>,
    exit: CancelToken,
    gpu_failure: Arc<Mutex<Option<String>>>,
    backend: Backend,
    #[pyo3(get)]
    threads: usize,
    /// The process that has the solver's threads.
    #[pyo3(get)]
    process: u32,
}

#[pymethods]
impl Engine {
    #[new]
    fn new(
        python: Python<'_>,
        deepest: u8,
        backend: &str,
        threads: Option<NonZeroUsize>,
        kernel: Option<&str>,
        adapter: Option<String>,
    ) -> PyResult<Self> {
        let (backend, gpu_failure) = (backend.parse()?, Arc::<Mutex<_>>::default());
        let failure = Arc::clone(&gpu_failure);
        let mut builder = Solver::builder()
            .depth(deepest)
            .backend(backend)
            .on_gpu_failure(move |error| *lock(&failure) = Some(error.to_string()));
        builder.gpu.kernel = kernel.map(str::parse).transpose()?;
        (builder.threads, builder.gpu.adapter) = (threads, adapter);
        let solver = match backend {
            Backend::Gpu => wait_unless(python, &CancelToken::new(), |_| Ok(builder.build()?))?,
            _ => builder.build()?,
        };
        Ok(Self {
            threads: solver.threads(),
            solver: Arc::new(RwLock::new(Some(solver))),
            exit: CancelToken::new(),
            gpu_failure,
            backend,
            process: process::id(),
        })
    }

    fn solve(
        &self,
        python: Python<'_>,
        portion: Portion,
        wants_lines: bool,
        each_move: bool,
    ) -> PyResult<Vec<ArrayBytes>> {
        let request = portion.request().lines(wants_lines);
        self.map(
            python,
            portion,
            request.each_move(each_move),
            move |piece| {
                let arrays = Arrays::of_results(&piece.results, each_move);
                Ok((
                    arrays.answers,
                    arrays.each_move,
                    arrays.moves,
                    arrays.shortest,
                ))
            },
        )
    }

    fn summary(&self, python: Python<'_>, portion: Portion) -> PyResult<[Vec<(u64, u64)>; 2]> {
        let (size, request) = (portion.size, portion.request().lines(true));
        let parts = self.map(python, portion, request, move |piece| {
            let mut part = Summary::default();
            let solved = piece.results.iter().flatten();
            solved.for_each(|solved| part.add(size, &solved));
            Ok(part)
        })?;
        let mut whole = Summary::default();
        parts.iter().for_each(|part| whole.merge(part));
        Ok([whole.answers().collect(), whole.lengths().collect()])
    }

    fn filter(
        &self,
        python: Python<'_>,
        portion: Portion,
        needs_moves: Option<u8>,
        unique: bool,
        answers: [u64; 2],
    ) -> PyResult<Vec<u8>> {
        let mut filter = Filter::default()
            .unique(unique)
            .answers(answers[0]..=answers[1]);
        filter.needs_moves = needs_moves;
        let request = portion.request().lines(filter.needs_lines());
        let flags = self.map(python, portion, request, move |piece| {
            let solutions = piece.results.iter().flatten().map(|it| it.solution());
            let (boards, mut flags) = (piece.batch.view(), vec![0; piece.batch.len()]);
            for (index, _) in
                filter.keep(piece.solver, boards, solutions.enumerate(), piece.request)?
            {
                flags[index] = 1;
            }
            Ok(flags)
        });
        Ok(flags?.concat())
    }

    fn check_moves(
        &self,
        python: Python<'_>,
        portion: Portion,
        letters: PyBackedBytes,
        shortest: bool,
    ) -> PyResult<Vec<u8>> {
        let (count, request) = (portion.len(), portion.request().lines(shortest));
        let flags = self.map(python, portion, request, move |piece| {
            let lines = lines_of(&letters, count, piece.start);
            let boards = piece.batch.iter().zip(piece.results.iter().flatten());
            let is_right = boards.zip(lines).map(|((board, solved), line)| {
                Ok(u8::from(solved.judge(&board, &line?) == Verdict::Right))
            });
            is_right.collect::<PyResult<Vec<_>>>()
        });
        Ok(flags?.concat())
    }

    fn adapter(&self) -> Option<String> {
        let solver = self.solver.try_read().ok()?;
        let adapter = solver.as_ref()?.adapter()?;
        let label = if adapter.is_software() {
            " (software adapter, not a GPU)"
        } else {
            ""
        };
        Some(format!("{}{label}", adapter.name))
    }

    fn take_gpu_failure(&self) -> Option<String> {
        lock(&self.gpu_failure).take()
    }

    /// Some drivers crash if the process exits while a daemon thread is using them.
    fn close_for_exit(&self, python: Python<'_>) {
        if self.process == process::id() {
            self.exit.cancel();
            python.detach(|| drop(self.solver.write().map(|mut solver| solver.take())));
        }
    }
}

impl Engine {
    /// Solves `portion` in pieces, and gives each to `finish`. Each thread checks and converts the
    /// cells that it solves.
    fn map<T: Send + 'static>(
        &self,
        python: Python<'_>,
        portion: Portion,
        request: Request,
        finish: impl Fn(Piece<'_>) -> PyResult<T> + Send + Sync + 'static,
    ) -> PyResult<Vec<T>> {
        let step = match self.backend {
            // A GPU is fastest on the largest batch.
            Backend::Gpu => portion.len().max(1),
            _ => PIECE_CELLS.div_ceil(portion.size.pow(2)),
        };
        let (solver, is_brief) = (Arc::clone(&self.solver), self.is_brief(&portion));
        let work = move |cancel: &CancelToken| {
            let solver = solver.read().unwrap_or_else(PoisonError::into_inner);
            let solver = solver.as_ref().ok_or_else(|| PySystemExit::new_err(()))?;
            let request = &request.cancel_on(cancel);
            let solve_piece = |&start: &usize| {
                let batch = portion.batch(start..portion.len().min(start + step))?;
                let results = solver.run(&batch, request)?;
                if let Some((index, cause)) = results.first_unsettled() {
                    return Err(Unsettled::new_err((start + index, cause.to_string())));
                }
                finish(Piece {
                    solver,
                    request,
                    start,
                    batch,
                    results,
                })
            };
            let starts = Vec::from_iter((0..portion.len()).step_by(step));
            solver
                .pool()
                .map(&starts, solve_piece)
                .into_iter()
                .collect()
        };
        match is_brief {
            true => run_unless(python, &self.exit, work),
            false => wait_unless(python, &self.exit, work),
        }
    }

    fn is_brief(&self, portion: &Portion) -> bool {
        let boards_a_thread = portion.len().div_ceil(self.threads) as f32;
        let is_quick = |depth| rough_cost(portion.size, depth).mul_f32(boards_a_thread) < TICK;
        matches!(self.backend, Backend::Cpu | Backend::Auto) && portion.depth.is_some_and(is_quick)
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let solver = std::mem::take(&mut self.solver);
        if self.process != process::id() {
            // A forked child has none of the threads that dropping the solver would wait for.
            return std::mem::forget(solver);
        }
        // A GPU waits for any compile that is under way, and other threads need not.
        Python::try_attach(|python| python.detach(|| drop(solver)));
    }
}

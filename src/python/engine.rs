//! A solver that Python holds from call to call, across `fork`, and until it exits.

use std::num::NonZeroUsize;
use std::process;
use std::sync::{Arc, Mutex, PoisonError, RwLock};

use numpy::{PyArray1, PyArrayMethods};
use pyo3::exceptions::PySystemExit;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use super::boards::Filters;
use super::errors::Unsettled;
use super::portion::{Cells, Portion};
use super::waiting::{TICK, run_unless, wait_unless};
use crate::cpu::rough_cost;
use crate::generate::Filter;
use crate::output::npy::Arrays;
use crate::parallel::lock;
use crate::{Backend, Batch, CancelToken, Claim, Request, Results, Solver, Summary};

/// The fields of [`Arrays`] but the answers.
type ArrayBytes = (Vec<u8>, Vec<u8>, Vec<u8>);
/// An item for each board of a portion.
type Numbers = Py<PyArray1<u64>>;
type Texts = Vec<Option<PyBackedStr>>;

/// Some boards of a portion, once they are solved.
struct Piece<'a> {
    solver: &'a Solver,
    request: &'a Request,
    /// The place of its first board in the portion.
    start: usize,
    batch: Batch,
    results: Results,
    /// Its part of the array that the call fills, if it fills one.
    numbers: &'a mut [u64],
}

#[pyclass(frozen, weakref)]
pub(super) struct Engine {
    /// `None` once the interpreter is exiting.
    solver: Arc<RwLock<Option<Solver>>>,
    exit: CancelToken,
    gpu_failure: Arc<Mutex<Option<String>>>,
    backend: Backend,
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
        answers: Numbers,
        wants_lines: bool,
        each_move: bool,
    ) -> PyResult<Vec<(usize, ArrayBytes)>> {
        let request = Request::default().lines(wants_lines).each_move(each_move);
        self.map(python, portion, request, Some(answers), move |piece| {
            let answers = piece.numbers.iter_mut().zip(piece.results.answers());
            answers.for_each(|(place, answer)| *place = answer);
            let arrays =
                (wants_lines || each_move).then(|| Arrays::of_results(&piece.results, each_move));
            let Arrays {
                each_move,
                moves,
                shortest,
                ..
            } = arrays.unwrap_or_default();
            Ok((piece.batch.len(), (each_move, moves, shortest)))
        })
    }

    fn summary(&self, python: Python<'_>, portion: Portion) -> PyResult<[Vec<(u64, u64)>; 2]> {
        let (size, request) = (portion.size, Request::default().lines(true));
        let parts = self.map(python, portion, request, None, move |piece| {
            let mut part = Summary::default();
            let solved = piece.results.iter().flatten();
            solved.for_each(|solved| part.add(size, &solved));
            Ok(part)
        })?;
        let mut whole = Summary::default();
        parts.iter().for_each(|part| whole.merge(part));
        Ok([whole.answers().collect(), whole.lengths().collect()])
    }

    fn filter(&self, python: Python<'_>, portion: Portion, filter: Filters) -> PyResult<Vec<u8>> {
        let filter = Filter::from(filter);
        let flags = self.map(
            python,
            portion,
            filter.request(Request::default()),
            None,
            move |piece| {
                let (boards, mut flags) = (piece.batch.view(), vec![0; piece.batch.len()]);
                for (index, _) in
                    filter.keep(piece.solver, boards, piece.results.puzzles(), piece.request)?
                {
                    flags[index] = 1;
                }
                Ok(flags)
            },
        );
        Ok(flags?.concat())
    }

    fn check(
        &self,
        python: Python<'_>,
        portion: Portion,
        reached: Numbers,
        claims: (Texts, Texts),
        shortest: bool,
    ) -> PyResult<Vec<u8>> {
        let verdicts = self.map(
            python,
            portion,
            Request::default().lines(shortest),
            Some(reached),
            move |piece| {
                let claim = |index: usize| {
                    let [answer, line] =
                        [&claims.0, &claims.1].map(|texts| texts[index].as_deref());
                    let claim = Claim {
                        answer: answer.map(crate::input::answer),
                        ..Claim::default()
                    };
                    line.into_iter().fold(claim, Claim::line).shortest(shortest)
                };
                let claims = Vec::from_iter((piece.start..).take(piece.batch.len()).map(claim));
                let judgements = piece
                    .results
                    .judge(&piece.batch, &claims)
                    .into_iter()
                    .zip(piece.numbers);
                Ok(Vec::from_iter(judgements.map(|(judgement, reached)| {
                    *reached = judgement.reached.unwrap_or(0);
                    judgement.verdict.class() as u8
                })))
            },
        );
        Ok(verdicts?.concat())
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
    /// Solves `portion` in pieces, and gives each to `finish`. Each worker converts the cells that it
    /// solves, and fills its own part of `numbers`.
    fn map<T: Send + 'static>(
        &self,
        python: Python<'_>,
        portion: Portion,
        request: Request,
        numbers: Option<Numbers>,
        finish: impl Fn(Piece<'_>) -> PyResult<T> + Send + Sync + 'static,
    ) -> PyResult<Vec<T>> {
        let (solver, is_brief) = (Arc::clone(&self.solver), self.is_brief(&portion));
        let work = move |python: Python<'_>, cancel: &CancelToken| {
            let mut array = numbers
                .map(|it| it.into_bound(python).try_into_readwrite())
                .transpose()?;
            let numbers = array.as_mut().map(|it| it.as_slice_mut()).transpose()?;
            portion.read(python, |cells| {
                let solver = solver.read().unwrap_or_else(PoisonError::into_inner);
                let solver = solver.as_ref().ok_or_else(|| PySystemExit::new_err(()))?;
                map_pieces(
                    solver,
                    cells,
                    &request.cancel_on(cancel),
                    numbers.unwrap_or_default(),
                    &finish,
                )
            })
        };
        match is_brief {
            true => run_unless(python, &self.exit, work),
            false => wait_unless(python, &self.exit, |cancel| {
                Python::attach(|python| work(python, cancel))
            }),
        }
    }

    fn is_brief(&self, portion: &Portion) -> bool {
        let boards_a_thread = portion.count.div_ceil(self.threads) as f32;
        let is_quick = |depth| rough_cost(portion.size, depth).mul_f32(boards_a_thread) < TICK;
        matches!(self.backend, Backend::Cpu | Backend::Auto)
            && portion.deepest().is_some_and(is_quick)
    }
}

fn map_pieces<T: Send>(
    solver: &Solver,
    cells: Cells<'_>,
    request: &Request,
    numbers: &mut [u64],
    finish: &(impl Fn(Piece<'_>) -> PyResult<T> + Sync),
) -> PyResult<Vec<T>> {
    let (portion, count) = (cells.portion, cells.portion.count);
    let step = solver.chunk_cells().div_ceil(portion.size.pow(2));
    let solve = |start: usize, numbers| {
        let boards = start..count.min(start + step);
        let batch = cells.batch(boards.clone())?;
        let results = solver.run_at_depths(&batch, portion.depths(boards), request)?;
        if let Some((index, cause)) = results.first_error() {
            return Err(Unsettled::new_err((start + index, cause.to_string())));
        }
        finish(Piece {
            solver,
            request,
            start,
            batch,
            results,
            numbers,
        })
    };
    let mut outcomes = Vec::from_iter((0..count.div_ceil(step)).map(|_| None));
    let parts = numbers
        .chunks_mut(step)
        .chain(std::iter::repeat_with(Default::default));
    solver.for_each_task(
        outcomes.iter_mut().zip(parts).enumerate(),
        |(piece, (outcome, numbers))| {
            *outcome = Some(solve(piece * step, numbers));
        },
    );
    outcomes.into_iter().flatten().collect()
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

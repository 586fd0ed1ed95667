//! A solver that Python holds from call to call, across `fork`, and until it exits.

use std::num::NonZeroUsize;
use std::process;
use std::sync::{Arc, Mutex, PoisonError, RwLock};

use pyo3::exceptions::PySystemExit;
use pyo3::prelude::*;

use super::portion::Portion;
use super::results::{Question, Results};
use super::waiting::{TICK, run_unless, wait_for, wait_unless};
use crate::cpu::rough_cost;
use crate::parallel::lock;
use crate::puzzle::PIECE_CELLS;
use crate::{Backend, CancelToken, MAX_DEPTH, Solver};

#[pyclass(frozen, weakref)]
pub(super) struct Engine {
    /// `None` once the interpreter is exiting.
    solver: Arc<RwLock<Option<Solver>>>,
    exit: CancelToken,
    gpu_failure: Arc<Mutex<Option<String>>>,
    depth: Option<u8>,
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
        depth: Option<u8>,
        backend: &str,
        threads: Option<NonZeroUsize>,
        kernel: Option<&str>,
        adapter: Option<&str>,
    ) -> PyResult<Self> {
        let (backend, gpu_failure) = (backend.parse()?, Arc::<Mutex<_>>::default());
        let heard = Arc::clone(&gpu_failure);
        let mut builder = Solver::builder()
            .depth(depth.unwrap_or(MAX_DEPTH))
            .backend(backend)
            .on_gpu_failure(move |error| *lock(&heard) = Some(error.to_string()));
        if let Some(threads) = threads {
            builder = builder.threads(threads);
        }
        if let Some(kernel) = kernel {
            builder = builder.kernel(kernel.parse()?);
        }
        if let Some(adapter) = adapter {
            builder = builder.adapter(adapter);
        }
        let solver = match backend {
            Backend::Gpu => wait_for(python, |_| Ok(builder.build()?))?,
            _ => builder.build()?,
        };
        Ok(Self {
            threads: solver.threads(),
            solver: Arc::new(RwLock::new(Some(solver))),
            exit: CancelToken::new(),
            gpu_failure,
            depth,
            backend,
            process: process::id(),
        })
    }

    /// Each thread checks and converts the cells that it solves.
    fn solve(
        &self,
        python: Python<'_>,
        portion: Portion,
        wants_lines: bool,
    ) -> PyResult<Vec<Results>> {
        let question = Question {
            is_unlimited: self.depth.is_none(),
            wants_lines,
        };
        let step = match self.backend {
            // A GPU is fastest on the largest batch.
            Backend::Gpu => portion.len().max(1),
            _ => PIECE_CELLS.div_ceil(portion.size.pow(2)),
        };
        let (solver, is_brief) = (Arc::clone(&self.solver), self.is_brief(&portion));
        let work = move |cancel: &CancelToken| {
            let solver = solver.read().unwrap_or_else(PoisonError::into_inner);
            let solver = solver.as_ref().ok_or_else(|| PySystemExit::new_err(()))?;
            let starts = Vec::from_iter((0..portion.len()).step_by(step));
            let pieces = solver.pool().map(&starts, |&start| {
                let boards = start..portion.len().min(start + step);
                Results::find(solver, &portion, boards, question, cancel)
            });
            pieces.into_iter().collect()
        };
        match is_brief {
            true => run_unless(python, &self.exit, work),
            false => wait_unless(python, &self.exit, work),
        }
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
    fn is_brief(&self, portion: &Portion) -> bool {
        let boards_a_thread = portion.len().div_ceil(self.threads) as f32;
        let is_quick = |depth| rough_cost(portion.size, depth).mul_f32(boards_a_thread) < TICK;
        matches!(self.backend, Backend::Cpu | Backend::Auto) && self.depth.is_some_and(is_quick)
    }
}

impl Drop for Engine {
    /// A forked child has none of the threads that dropping the solver would wait for.
    fn drop(&mut self) {
        if self.process != process::id() {
            std::mem::forget(Arc::clone(&self.solver));
        }
    }
}

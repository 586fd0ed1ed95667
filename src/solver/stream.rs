//! Takes slices of input through parsing, work and output, on many threads, in order.
//!
//! ```text
//! cut  ->  speculate  ->  parse, prepare  ->  work  ->  sink
//! serial   parallel       serial              parallel  serial
//! ```
//!
//! Every worker does every stage. On clean input the serial stages only pass pointers, and
//! memory is bounded because only a few slices for each worker are ever under way.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, PoisonError};

#[cfg(feature = "gpu")]
use super::Engine;
use super::Solver;
#[cfg(feature = "gpu")]
use crate::gpu::native::FEEDERS;
use crate::input::{Chunk, FastPath, InputError, Reader, Slice, Slicer};
use crate::parallel::{InOrder, lock, workers};
use crate::puzzle::PIECE_CELLS;

/// The slices under way, for each worker.
const BACKLOG: usize = 3;

impl Solver {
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
        self.stream_prepared(reader, Ok, work, sink)
    }

    /// As [`Solver::stream`], but each chunk first goes through `prepare`, in input order.
    pub(crate) fn stream_prepared<P: Send, T: Send, E: From<InputError> + Send>(
        &self,
        reader: Reader,
        prepare: impl FnMut(Chunk) -> Result<P, E> + Send,
        work: impl Fn(P) -> Result<T, E> + Sync,
        sink: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let state = State {
            ready: VecDeque::new(),
            spare_buffers: Vec::new(),
            under_way: 0,
            busy: 0,
            is_exhausted: false,
            is_stopped: false,
            error: None,
        };
        let stages = Stages {
            solver: self,
            slicer: Mutex::new((reader.open(), 0)),
            parse: InOrder::new(prepare),
            sink: InOrder::new(sink),
            state: Mutex::new(state),
            changed: Condvar::new(),
        };
        workers::run(
            || self.workers(),
            |add_workers| stages.serve(&work, add_workers),
        );
        lock(&stages.state).error.take().map_or(Ok(()), Err)
    }

    /// Does `work`, which may use this solver, on each of `tasks`. A GPU gets extra workers, so that
    /// some can prepare their boards while others wait for it.
    pub(crate) fn for_each_task<T: Send>(
        &self,
        tasks: impl Iterator<Item = T> + Send,
        work: impl Fn(T) + Sync,
    ) {
        if self.workers() == self.threads() {
            return self.pool.for_each(tasks, work);
        }
        let tasks = Mutex::new(tasks.peekable());
        let next = |add_workers: &dyn Fn()| {
            let tasks = &mut *lock(&tasks);
            tasks
                .next()
                .inspect(|_| tasks.peek().into_iter().for_each(|_| add_workers()))
        };
        workers::run(
            || self.workers(),
            |add_workers| std::iter::from_fn(|| next(add_workers)).for_each(&work),
        );
    }

    fn workers(&self) -> usize {
        match self.engine {
            // A worker that waits for the GPU uses no core, so another may take its place.
            #[cfg(feature = "gpu")]
            Engine::Gpu(_) => self.threads() + FEEDERS,
            _ => self.threads(),
        }
    }

    /// The cells that one worker should take at a time.
    pub(crate) fn chunk_cells(&self) -> usize {
        // The workers' chunks together make a GPU's batches, so they grow when one joins.
        #[cfg(feature = "gpu")]
        if let Some(gpu) = self.engine.gpu() {
            return PIECE_CELLS.max(gpu.wanted_cells() / self.workers());
        }
        PIECE_CELLS
    }
}

struct State<P, E> {
    ready: VecDeque<(u64, Vec<Result<P, E>>)>,
    /// The most recently used is the likeliest to be in cache.
    spare_buffers: Vec<Vec<u8>>,
    under_way: usize,
    /// The workers that are not waiting for a step.
    busy: usize,
    is_exhausted: bool,
    is_stopped: bool,
    error: Option<E>,
}

impl<P, E> State<P, E> {
    fn take_step(&mut self, solver: &Solver) -> Option<Step<P, E>> {
        // With more busy workers than cores, one would be descheduled, and hold up those that
        // need its slice first.
        if self.busy > 0 && self.busy >= solver.workers() {
            return None;
        }
        if let Some((number, parsed)) = self.ready.pop_front() {
            return Some(Step::Work(number, parsed));
        }
        let has_room = self.under_way == 0 || self.under_way < BACKLOG * solver.workers();
        (has_room && !self.is_exhausted).then(|| {
            self.under_way += 1;
            Step::Read(self.spare_buffers.pop().unwrap_or_default())
        })
    }
}

enum Step<P, E> {
    Read(Vec<u8>),
    Work(u64, Vec<Result<P, E>>),
}

struct Stages<'a, P, T, E, Prepare, Sink> {
    solver: &'a Solver,
    /// With the number of the next slice.
    slicer: Mutex<(Slicer, u64)>,
    parse: InOrder<Slice, Prepare>,
    sink: InOrder<Vec<Result<T, E>>, Sink>,
    state: Mutex<State<P, E>>,
    changed: Condvar,
}

impl<P, T, E, Prepare, Sink> Stages<'_, P, T, E, Prepare, Sink>
where
    E: From<InputError>,
    Prepare: FnMut(Chunk) -> Result<P, E>,
    Sink: FnMut(T) -> Result<(), E>,
{
    fn serve(&self, work: &impl Fn(P) -> Result<T, E>, add_workers: &dyn Fn()) {
        // A worker returns only when the stream is over. If it panics, the others must stop too.
        let _leaving = OnDrop(|| self.update(|state| state.is_stopped = true));
        let mut fast = FastPath::new(self.solver.vector_level());
        lock(&self.state).busy += 1;
        while let Some(step) = self.next_step() {
            match step {
                Step::Read(buffer) => self.read(buffer, &mut fast, add_workers),
                Step::Work(number, chunks) => {
                    let results = chunks.into_iter().map(|chunk| work(chunk?));
                    self.sink
                        .submit(number, results.collect(), |sink, _, results| {
                            self.deliver(sink, results)
                        });
                }
            }
        }
    }

    fn next_step(&self) -> Option<Step<P, E>> {
        let mut state = lock(&self.state);
        state.busy -= 1;
        loop {
            if state.is_stopped || state.is_exhausted && state.under_way == 0 {
                return None;
            } else if let Some(step) = state.take_step(self.solver) {
                state.busy += 1;
                return Some(step);
            }
            state = self
                .changed
                .wait(state)
                .unwrap_or_else(PoisonError::into_inner);
        }
    }

    fn read(&self, buffer: Vec<u8>, fast: &mut FastPath, add_workers: &dyn Fn()) {
        let (slice, number, has_more) = {
            let (slicer, next) = &mut *lock(&self.slicer);
            *next += 1;
            (
                slicer.next(self.solver.chunk_cells(), buffer),
                *next - 1,
                slicer.has_more(),
            )
        };
        let Some(mut slice) = slice else {
            return self.update(|state| {
                (state.is_exhausted, state.under_way) = (true, state.under_way - 1)
            });
        };
        if has_more {
            #[cfg(feature = "gpu")]
            if let Engine::Auto(auto) = &self.solver.engine {
                let share = slice.share_read.filter(|&share| share > 0.0);
                auto.expect_work(share.map_or(0.0, |share| (1.0 - share) / share));
            }
            add_workers();
        }
        slice.speculate(fast);
        self.parse
            .submit(number, slice, |prepare, number, mut slice| {
                let (chunks, failure) = slice.parse();
                let failure = failure.map(|error| Err(error.into()));
                let parsed = Vec::from_iter(chunks.into_iter().map(prepare).chain(failure));
                self.update(|state| {
                    state.is_exhausted |= parsed.iter().any(Result::is_err);
                    state.ready.push_back((number, parsed));
                    state.spare_buffers.push(slice.buffer);
                });
            });
    }

    fn deliver(&self, sink: &mut Sink, results: Vec<Result<T, E>>) {
        if lock(&self.state).is_stopped {
            return;
        }
        let error = results
            .into_iter()
            .try_for_each(|result| sink(result?))
            .err();
        self.update(|state| {
            state.under_way -= 1;
            state.is_stopped |= error.is_some();
            state.error = error;
        });
    }

    fn update(&self, change: impl FnOnce(&mut State<P, E>)) {
        change(&mut lock(&self.state));
        self.changed.notify_all();
    }
}

struct OnDrop<F: FnMut()>(F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        self.0();
    }
}

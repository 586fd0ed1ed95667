//! Takes slices of input through parsing, work and output, on many threads, in order.
//!
//! ```text
//! cut  ->  load, guess  ->  confirm  ->  work  ->  sink
//! serial   parallel         serial       parallel  serial
//! ```
//!
//! Every worker does every stage. On clean input the serial stages only pass pointers, and
//! memory is bounded because only a few slices for each worker are ever under way.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, PoisonError};

use super::chunk::Chunk;
use super::error::InputError;
use super::in_order::InOrder;
use super::options::Options;
use super::parser::{Guess, Parser};
use super::slices::{Slice, Slicer};
use super::source::Source;
use crate::crew::{self, lock};
use crate::vector::VectorLevel;

/// The cells in a chunk that suits a CPU: few enough for a core's cache.
pub(crate) const CPU_PIECE: usize = 1 << 17;
/// The slices under way, for each worker.
const BACKLOG: usize = 3;
/// A cell takes at least a digit and a separator.
const BYTES_PER_CELL: usize = 2;

/// What the pipeline needs to know about whoever does the work. The replies may change as it runs.
pub(crate) trait Pace: Sync {
    /// How many may work at once.
    fn workers(&self) -> usize;
    /// The most cells that a chunk should hold.
    fn piece_cells(&self) -> usize;
    /// Hears that more work is waiting: `ahead` times what is done, or 0 if nobody knows.
    fn foresee(&self, ahead: f64);
    fn vector_level(&self) -> VectorLevel;
}

/// What one slice held.
type Parsed = (Vec<Chunk>, Option<InputError>);

/// The ordinal of the source that is being parsed, and its parser.
type Current = (usize, Parser);

struct Queue<E> {
    ready: VecDeque<(u64, Parsed)>,
    /// The most recently used is the likeliest to be in cache.
    spare_buffers: Vec<Vec<u8>>,
    under_way: usize,
    /// The workers that are not waiting for a step.
    busy: usize,
    is_exhausted: bool,
    is_stopped: bool,
    error: Option<E>,
}

impl<E> Queue<E> {
    fn take_step(&mut self, pace: &dyn Pace) -> Option<Step> {
        // A worker too many would be put off its core while others wait for its slice.
        if self.busy > 0 && self.busy >= pace.workers() {
            return None;
        }
        if let Some((number, parsed)) = self.ready.pop_front() {
            return Some(Step::Work(number, parsed));
        }
        let has_room = self.under_way == 0 || self.under_way < BACKLOG * pace.workers();
        (has_room && !self.is_exhausted).then(|| {
            self.under_way += 1;
            Step::Read(self.spare_buffers.pop().unwrap_or_default())
        })
    }
}

enum Step {
    Read(Vec<u8>),
    Work(u64, Parsed),
}

struct Pipeline<'a, T, E, Sink> {
    options: Options,
    pace: &'a dyn Pace,
    /// With the number of the next slice.
    slicer: Mutex<(Slicer, u64)>,
    /// The ordinal of the latest source whose rest is of no use.
    abandoned: AtomicUsize,
    confirm: InOrder<(Slice, Option<Guess>), Option<Current>>,
    sink: InOrder<Vec<Result<T, E>>, Sink>,
    queue: Mutex<Queue<E>>,
    changed: Condvar,
}

pub(super) fn run<T: Send, E: From<InputError> + Send>(
    sources: Vec<Source>,
    options: Options,
    pace: &dyn Pace,
    work: impl Fn(Chunk) -> Result<T, E> + Sync,
    sink: impl FnMut(T) -> Result<(), E> + Send,
) -> Result<(), E> {
    let queue = Queue {
        ready: VecDeque::new(),
        spare_buffers: Vec::new(),
        under_way: 0,
        busy: 0,
        is_exhausted: false,
        is_stopped: false,
        error: None,
    };
    let pipeline = Pipeline {
        options,
        pace,
        slicer: Mutex::new((Slicer::new(sources, options.strict), 0)),
        abandoned: AtomicUsize::new(0),
        confirm: InOrder::new(None),
        sink: InOrder::new(sink),
        queue: Mutex::new(queue),
        changed: Condvar::new(),
    };
    crew::run(|| pace.workers(), |hire| pipeline.serve(&work, hire));
    lock(&pipeline.queue).error.take().map_or(Ok(()), Err)
}

impl<T, E: From<InputError>, Sink: FnMut(T) -> Result<(), E>> Pipeline<'_, T, E, Sink> {
    fn serve(&self, work: &impl Fn(Chunk) -> Result<T, E>, hire: &dyn Fn()) {
        // A worker leaves only when all is over, or by a panic, which must not strand the others.
        let _leaving = OnDrop(|| self.update(|queue| queue.is_stopped = true));
        let mut scratch = Vec::new();
        lock(&self.queue).busy += 1;
        while let Some(step) = self.next_step() {
            match step {
                Step::Read(buffer) => self.read(buffer, &mut scratch, hire),
                Step::Work(number, (chunks, failure)) => {
                    let results = chunks
                        .into_iter()
                        .map(work)
                        .chain(failure.map(|error| Err(error.into())));
                    self.sink
                        .submit(number, results.collect(), |sink, _, results| {
                            self.deliver(sink, results)
                        });
                }
            }
        }
    }

    fn next_step(&self) -> Option<Step> {
        let mut queue = lock(&self.queue);
        queue.busy -= 1;
        loop {
            if queue.is_stopped || queue.is_exhausted && queue.under_way == 0 {
                return None;
            } else if let Some(step) = queue.take_step(self.pace) {
                queue.busy += 1;
                return Some(step);
            }
            queue = self
                .changed
                .wait(queue)
                .unwrap_or_else(PoisonError::into_inner);
        }
    }

    fn read(&self, buffer: Vec<u8>, scratch: &mut Vec<u8>, hire: &dyn Fn()) {
        let (slice, number, has_more) = {
            let (slicer, next) = &mut *lock(&self.slicer);
            slicer.abandon(self.abandoned.load(Relaxed));
            *next += 1;
            (
                slicer.next(BYTES_PER_CELL * self.pace.piece_cells(), buffer),
                *next - 1,
                slicer.has_more(),
            )
        };
        let Some(mut slice) = slice else {
            return self.update(|queue| {
                (queue.is_exhausted, queue.under_way) = (true, queue.under_way - 1)
            });
        };
        if has_more {
            self.pace.foresee(
                slice
                    .share_read
                    .filter(|&share| share > 0.0)
                    .map_or(0.0, |share| (1.0 - share) / share),
            );
            hire();
        }
        slice.load();
        let guess = Guess::make(&slice, self.options, self.pace.vector_level(), scratch);
        self.confirm.submit(
            number,
            (slice, guess),
            |current, number, (mut slice, guess)| {
                current.take_if(|(ordinal, _)| *ordinal != slice.ordinal);
                let (_, parser) = current.get_or_insert_with(|| {
                    (
                        slice.ordinal,
                        Parser::new(slice.source.clone(), self.options),
                    )
                });
                let parsed = parser.parse(&mut slice, guess);
                if parser.is_closed() {
                    self.abandoned.store(slice.ordinal, Relaxed);
                }
                self.update(|queue| {
                    queue.is_exhausted |= parsed.1.is_some();
                    queue.ready.push_back((number, parsed));
                    queue.spare_buffers.push(slice.buffer);
                });
            },
        );
    }

    fn deliver(&self, sink: &mut Sink, results: Vec<Result<T, E>>) {
        if lock(&self.queue).is_stopped {
            return;
        }
        let error = results
            .into_iter()
            .try_for_each(|result| sink(result?))
            .err();
        self.update(|queue| {
            queue.under_way -= 1;
            queue.is_stopped |= error.is_some();
            queue.error = error;
        });
    }

    fn update(&self, change: impl FnOnce(&mut Queue<E>)) {
        change(&mut lock(&self.queue));
        self.changed.notify_all();
    }
}

struct OnDrop<F: FnMut()>(F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        self.0();
    }
}

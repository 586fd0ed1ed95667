//! The public way in.

use super::chunk::Chunk;
use super::error::InputError;
use super::options::{Format, Options};
use super::pipeline::{self, CPU_PIECE, Pace};
use super::source::Source;
use crate::puzzle::Batch;
use crate::vector::VectorLevel;

/// Reads boards from sources, one after another. Nothing is opened until it is run, here or by
/// [`Solver::stream`](crate::Solver::stream).
#[derive(Clone, Debug)]
#[must_use]
pub struct Reader {
    sources: Vec<Source>,
    options: Options,
}

impl Reader {
    /// A reader that tells each source's format by itself and stops at the first error.
    pub fn new(sources: impl IntoIterator<Item = Source>) -> Self {
        Self {
            sources: sources.into_iter().collect(),
            options: Options::default(),
        }
    }

    /// Reads every source as `format`.
    pub fn format(mut self, format: Format) -> Self {
        self.options.format = format;
        self
    }

    /// Accepts only the judge's exact format and limits, whatever [`Reader::format`] says.
    pub fn strict(mut self, strict: bool) -> Self {
        self.options.strict = strict;
        self
    }

    /// Makes each bad board, and each source that cannot be read to its end, a record with an
    /// error, and reads on.
    pub fn keep_going(mut self, keep_going: bool) -> Self {
        self.options.keep_going = keep_going;
        self
    }

    /// Gives `visit` each chunk in order, on this thread, in bounded memory.
    pub fn for_each<E: From<InputError> + Send>(
        self,
        visit: impl FnMut(Chunk) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        self.run(&Alone(VectorLevel::best()), Ok, visit)
    }

    /// All the good boards.
    pub fn read_batch(self) -> Result<Batch, InputError> {
        let mut batch = Batch::new();
        self.for_each(|chunk| {
            batch.append(chunk.boards().view());
            Ok::<_, InputError>(())
        })?;
        Ok(batch)
    }

    pub(crate) fn run<T: Send, E: From<InputError> + Send>(
        self,
        pace: &dyn Pace,
        work: impl Fn(Chunk) -> Result<T, E> + Sync,
        sink: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        pipeline::run(self.sources, self.options, pace, work, sink)
    }
}

struct Alone(VectorLevel);

impl Pace for Alone {
    fn workers(&self) -> usize {
        1
    }

    fn piece_cells(&self) -> usize {
        CPU_PIECE
    }

    fn foresee(&self, _: f64) {}

    fn vector_level(&self) -> VectorLevel {
        self.0
    }
}

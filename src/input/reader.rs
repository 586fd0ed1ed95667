//! The public way in.

use std::str::FromStr;

use super::chunk::Chunk;
use super::error::{Fault, InputError};
use super::options::{Format, Options};
use super::parser::{Guess, Parser};
use super::slices::Slicer;
use super::source::Source;
use crate::puzzle::{Batch, Board, PIECE_CELLS};
use crate::simd::VectorLevel;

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
        mut visit: impl FnMut(Chunk) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let (mut slicer, options) = self.open();
        let (mut parser, mut buffer, mut scratch) = (Parser::new(options), Vec::new(), Vec::new());
        while let Some(mut slice) = slicer.next(PIECE_CELLS, buffer) {
            slice.load();
            let guess = Guess::make(&slice, options, VectorLevel::best(), &mut scratch);
            let (chunks, failure) = parser.parse(&mut slice, guess);
            chunks.into_iter().try_for_each(&mut visit)?;
            failure.map_or(Ok(()), Err)?;
            if parser.is_source_closed() {
                slicer.abandon(slice.ordinal);
            }
            buffer = slice.buffer;
        }
        Ok(())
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

    pub(crate) fn open(self) -> (Slicer, Options) {
        (Slicer::new(self.sources, self.options.strict), self.options)
    }
}

impl FromStr for Board {
    type Err = InputError;

    /// Reads exactly one board, in any format that a [`Reader`] can tell.
    ///
    /// ```
    /// use tilemax::Board;
    ///
    /// let board: Board = "[[2, 2], [4, 0]]".parse()?;
    /// assert_eq!(board.to_string().parse(), Ok(board));
    /// # Ok::<(), tilemax::input::InputError>(())
    /// ```
    fn from_str(text: &str) -> Result<Self, InputError> {
        const NAME: &str = "text";
        let batch = Reader::new([Source::from_bytes(NAME, text)]).read_batch()?;
        let several =
            || Fault::nowhere(format!("expected one board, but there are {}", batch.len()));
        batch
            .get(0)
            .filter(|_| batch.len() == 1)
            .ok_or_else(|| InputError::new(NAME, None, several()))
    }
}

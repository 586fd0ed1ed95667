//! The public way in.

use std::path::PathBuf;
use std::str::FromStr;

use super::formats::FastPath;
use super::slices::Slicer;
use super::{Cause, Chunk, Encoding, Format, InputError, Keep, Options, Source};
use crate::puzzle::{Batch, Board, Notation, PIECE_CELLS};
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

    /// With [`Format::Flat`], the size of boards that share their rows with other columns. The
    /// cells are those that a header numbers or, with no header, the first `size * size`.
    pub fn size(mut self, size: usize) -> Self {
        self.options.size = Some(size);
        self
    }

    /// Where each record has its board: a column or a field such as `state`, a nested field such as
    /// `obs.grid`, or a table's cells as `FIRST:LAST`. Columns go by name, or by number from 1.
    pub fn board(mut self, name: &str) -> Self {
        self.options.board = Some(name.into());
        self
    }

    /// Whether a cell `k` stands for the tile `2^k`, and 0 for none. Unless this is set, cells are
    /// tiles, and outside judge format a board with a 1 and nothing above 17 is an error.
    pub fn exponents(mut self, exponents: bool) -> Self {
        self.options.is_notation_named = true;
        self.options.notation = match exponents {
            true => Notation::Exponents,
            false => Notation::Tiles,
        };
        self
    }

    /// The encoding of text that has no byte-order mark: UTF-8 unless set.
    pub fn encoding(mut self, encoding: Encoding) -> Self {
        self.options.encoding = Some(encoding);
        self
    }

    /// How much of each record is wanted: [`Keep::Ids`] unless set.
    pub(crate) fn keep(mut self, keep: Keep) -> Self {
        self.options.keep = keep;
        self
    }

    /// Gives out each board as soon as it is whole and its pipe or stream pauses, which suits a
    /// writer that waits for answers.
    ///
    /// The format is then told from the first board alone, so it is best named, and an answer that
    /// is stated after a pause is lost. A thread reads ahead, and may outlast the run by one read.
    pub fn prompt(mut self, prompt: bool) -> Self {
        self.options.is_prompt = prompt;
        self
    }

    /// Passes over the first `boards`, good or bad, of all the sources together. The others keep
    /// their numbers. In a `.npy` file it seeks to the first one that is wanted. A source that breaks
    /// off before then is an error even when it is to keep going, since the count is lost.
    pub fn skip(mut self, boards: u64) -> Self {
        self.options.skip = boards;
        self
    }

    /// Stops after this many boards, good or bad, not counting those that it skips.
    pub fn take(mut self, boards: u64) -> Self {
        self.options.take = Some(boards);
        self
    }

    /// The files that it would read, with each folder's in place of the folder.
    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        let sources = self.sources.iter().cloned().flat_map(Source::expand);
        sources
            .filter_map(|(source, _)| Some(source.path()?.to_owned()))
            .collect()
    }

    /// Makes each bad board, and each source that is missing or breaks off, a record with an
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
        let mut slicer = self.open();
        let (mut buffer, mut fast) = (Vec::new(), FastPath::new(VectorLevel::best()));
        while let Some(mut slice) = slicer.next(PIECE_CELLS, buffer) {
            slice.speculate(&mut fast);
            let (chunks, failure) = slice.parse();
            chunks.into_iter().try_for_each(&mut visit)?;
            failure.map_or(Ok(()), Err)?;
            buffer = slice.buffer;
        }
        Ok(())
    }

    /// All the good boards.
    pub fn read_batch(self) -> Result<Batch, InputError> {
        let mut batch = Batch::new();
        self.keep(Keep::Boards).for_each(|chunk| {
            batch.append(chunk.boards().view());
            Ok::<_, InputError>(())
        })?;
        Ok(batch)
    }

    /// Takes a lone square of 9, 16 or 25 rows for a grid, though each row could be a board.
    pub(crate) fn for_one_board(mut self) -> Self {
        self.options.wants_one_board = true;
        self
    }

    pub(crate) fn open(self) -> Slicer {
        Slicer::new(self.sources, self.options)
    }
}

impl FromStr for Board {
    type Err = InputError;

    /// Reads exactly one board of tiles, in any format that a [`Reader`] can tell.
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
        let reader = Reader::new([Source::from_bytes(NAME, text)]);
        let batch = reader.for_one_board().exponents(false).read_batch()?;
        match (batch.get(0), batch.len()) {
            (Some(board), 1) => Ok(board),
            (_, found) => Err(InputError::new(Cause::NotOneBoard { found }).in_source(NAME, None)),
        }
    }
}

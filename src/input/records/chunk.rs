//! A run of boards from one source, with what the input said about each.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use super::{Layout, Literal, Metadata, RecordList};
use crate::input::{Cause, InputError, Source};
use crate::puzzle::{Batch, Board, Direction, MovesError};

/// Consecutive records of one source. A record is a board, or a bad board that
/// [`Reader::keep_going`](crate::input::Reader::keep_going) let pass.
#[derive(Clone, Debug)]
pub struct Chunk {
    pub(in crate::input) source: Source,
    pub(crate) layout: Layout,
    pub(in crate::input) list: RecordList,
    pub(in crate::input) ends_source: bool,
    pub(in crate::input) abandons_source: bool,
    pub(in crate::input) share_read: Option<f64>,
}

impl Chunk {
    /// Boards that were not read from anywhere.
    #[cfg(all(feature = "web", target_family = "wasm"))]
    pub(crate) fn of_boards(name: &str, boards: Batch) -> Self {
        Self {
            source: Source::from_bytes(name, []),
            layout: Layout::Boards,
            list: RecordList::of(boards),
            ends_source: true,
            abandons_source: false,
            share_read: None,
        }
    }

    #[cfg(feature = "internals")]
    pub(crate) fn was_read_ahead(&self) -> bool {
        self.list.was_read_ahead
    }

    /// Where the boards came from.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The boards of the records that have no error, in order.
    pub fn boards(&self) -> &Batch {
        &self.list.boards
    }

    /// Every record, in order.
    pub fn records(&self) -> impl ExactSizeIterator<Item = Record<'_>> {
        let (mut listed, mut errors) = (self.list.metadata.iter().peekable(), 0);
        (0..self.list.len).map(move |position| {
            let entry = listed.next_if(|(index, _)| *index == position);
            let record = Record {
                index: self.list.earlier + position as u64 + 1,
                metadata: entry.map(|(_, metadata)| metadata),
                chunk: self,
                place: position - errors,
            };
            errors += usize::from(record.error().is_some());
            record
        })
    }

    /// Whether this is the last chunk of its source. It is not if [`Reader::take`](crate::input::Reader::take)
    /// left some of that source out.
    pub fn ends_source(&self) -> bool {
        self.ends_source
    }

    /// Whether an error that [`Reader::keep_going`](crate::input::Reader::keep_going) let pass ended the
    /// source here, so that some of its boards may be missing.
    pub fn abandons_source(&self) -> bool {
        self.abandons_source
    }

    /// The depths that its records state. Asking is far quicker than looking at each.
    pub fn stated_depths(&self) -> impl Iterator<Item = u64> {
        self.list
            .metadata
            .iter()
            .filter_map(|(_, metadata)| metadata.depth)
    }

    /// How much of what is to be read, from 0 to 1, lies before the end of this chunk. It is unknown
    /// for a pipe.
    pub fn share_read(&self) -> Option<f64> {
        self.share_read
    }
}

/// What the input said about one board.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    index: u64,
    pub(super) metadata: Option<&'a Metadata>,
    chunk: &'a Chunk,
    /// Where among the chunk's boards its board is, if it has one.
    place: usize,
}

impl fmt::Debug for Record<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Record");
        fields
            .field("index", &self.index)
            .field("board", &self.board())
            .field("id", &self.id())
            .field("error", &self.error())
            .finish()
    }
}

impl<'a> Record<'a> {
    /// The [stated depth](Record::stated_depth) that allows any number of moves.
    pub const UNLIMITED: u64 = u64::MAX;

    /// Its number in its source, from 1.
    pub fn index(&self) -> u64 {
        self.index
    }

    /// Where it came from.
    pub fn source(&self) -> &'a Source {
        &self.chunk.source
    }

    /// A copy of its board, unless it has an error.
    pub fn board(&self) -> Option<Board> {
        let board = self.chunk.boards().get(self.place);
        board.filter(|_| self.error().is_none())
    }

    /// Why it has no board in [`Chunk::boards`], if it has none.
    #[inline]
    pub fn error(&self) -> Option<&'a InputError> {
        self.metadata?.error.as_ref()
    }

    /// An error that names this record, for a caller that cannot use it.
    pub fn refusal(&self, cause: impl fmt::Display) -> InputError {
        let message = cause.to_string();
        self.refuse(Cause::Refused { message })
    }

    /// As [`Record::refusal`], with a typed cause.
    pub(crate) fn refuse(&self, cause: Cause) -> InputError {
        InputError::new(cause).in_source(self.chunk.source.name(), Some(self.index))
    }

    /// Its `id` field, as text.
    pub fn id(&self) -> Option<Cow<'a, str>> {
        self.id_literal().map(Literal::text)
    }

    /// The answer stated beside it, unless that is [impossible](Record::impossible_answer).
    pub fn stated_answer(&self) -> Option<u64> {
        self.metadata?.answer.as_ref()?.as_ref().ok().copied()
    }

    /// What is stated beside it, if no board has that answer: `16.5`, `-8`, or for two labels
    /// that disagree, `8 and 16`.
    pub fn impossible_answer(&self) -> Option<&'a str> {
        let answer = self.metadata?.answer.as_ref()?;
        answer.as_ref().err().map(String::as_str)
    }

    /// The `depth` that its stated answer is for, with [`Record::UNLIMITED`] for `"unlimited"`.
    pub fn stated_depth(&self) -> Option<u64> {
        self.metadata?.depth
    }

    /// The line in its `moves` field, which is a string or a list of them.
    pub fn stated_line(&self) -> Option<Result<Vec<Direction>, MovesError>> {
        let value = self.line_literal()?;
        Some(Direction::parse_line(
            &value.text().replace(['[', ']', '"', '\''], ""),
        ))
    }

    /// Under [`Keep::Fields`](crate::input::Keep::Fields), the row or the JSON that it was read from.
    pub fn text(&self) -> &'a [u8] {
        self.metadata
            .map_or(&[], |it| &self.chunk.list.text[it.text.clone()])
    }

    pub(crate) fn layout(&self) -> &'a Layout {
        &self.chunk.layout
    }

    pub(crate) fn id_literal(&self) -> Option<Literal<'a>> {
        self.literal(&self.metadata?.id)
    }

    /// A table writes no move as a blank. That is a line only where the stated answer needs no move.
    pub(super) fn line_literal(&self) -> Option<Literal<'a>> {
        let value = self.literal(&self.metadata?.moves)?;
        let largest = || self.board().map(|board| board.largest());
        match (value, value.is_null()) {
            (_, false) => Some(value),
            (Literal::Csv(_), true)
                if self.stated_answer().is_some_and(|it| Some(it) == largest()) =>
            {
                Some(Literal::Json(b"\"\""))
            }
            (_, true) => None,
        }
    }

    fn literal(&self, span: &Option<Range<usize>>) -> Option<Literal<'a>> {
        let value = &self.text()[span.clone()?];
        Some(match self.layout() {
            Layout::Table(_) => Literal::Csv(value),
            _ => Literal::Json(value),
        })
    }

    #[cfg(feature = "cli")]
    pub(crate) fn has_claim(&self) -> bool {
        self.metadata.is_some_and(|it| it.answer.is_some()) || self.line_literal().is_some()
    }

    /// The size of its board, which it must have.
    #[cfg(any(feature = "cli", all(feature = "web", target_family = "wasm")))]
    pub(crate) fn size(&self) -> usize {
        self.chunk.boards().view().size(self.place)
    }

    /// The cells of its board, if it has one.
    #[cfg(any(feature = "cli", all(feature = "web", target_family = "wasm")))]
    pub(crate) fn ranks(&self) -> Option<&'a [u8]> {
        let ranks = || self.chunk.boards().view().ranks(self.place);
        self.error().is_none().then(ranks)
    }

    /// Where its board is in [`Chunk::boards`], if it has one.
    #[cfg(feature = "cli")]
    pub(crate) fn place(&self) -> usize {
        self.place
    }
}

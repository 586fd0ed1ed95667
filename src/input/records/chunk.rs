//! A run of boards from one source, with what the input said about each.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use super::{Layout, Literal, Metadata, RecordList};
use crate::input::{Cause, InputError, Source};
use crate::puzzle::{Answer, Batch, Board, Claim, Depth};

/// Consecutive records of one source. A record is a board, or a bad board that
/// [`Reader::keep_going`](crate::input::Reader::keep_going) let pass.
#[derive(Clone, Debug)]
pub struct Chunk {
    pub(in crate::input) source: Source,
    pub(crate) layout: Layout,
    pub(in crate::input) list: RecordList,
    /// It is not set if some of the source is left out.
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

    /// Whether an error that [`Reader::keep_going`](crate::input::Reader::keep_going) let pass ended the
    /// source here, so that some of its boards may be missing.
    pub(crate) fn abandons_source(&self) -> bool {
        self.abandons_source
    }

    /// The depths that its records state. Asking is far quicker than looking at each.
    pub(crate) fn stated_depths(&self) -> impl Iterator<Item = Depth> {
        self.list
            .metadata
            .iter()
            .filter_map(|(_, metadata)| metadata.depth)
    }

    /// How much of what is to be read, from 0 to 1, lies before the end of this chunk. It is unknown
    /// for a pipe.
    pub(crate) fn share_read(&self) -> Option<f64> {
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
    pub(crate) fn refusal(&self, cause: impl fmt::Display) -> InputError {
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

    /// Its `depth` field.
    pub fn stated_depth(&self) -> Option<Depth> {
        self.metadata?.depth
    }

    /// What it claims: its `answer` and `moves` fields, or the answer that is stated beside it in text.
    #[inline]
    pub fn claim(&self) -> Claim {
        let answer = self.metadata.and_then(|it| it.answer.clone());
        let claim = Claim {
            answer,
            ..Claim::default()
        };
        let Some(text) = self.line_literal().map(Literal::text) else {
            return claim;
        };
        // The strings of a list may have escapes of their own.
        match text
            .starts_with('[')
            .then(|| serde_json::from_str::<Vec<String>>(&text))
        {
            Some(Ok(moves)) => claim.line(&moves.join(" ")),
            _ => claim.line(&text),
        }
    }

    /// If its fields are kept, the row or the JSON that it was read from.
    pub(crate) fn text(&self) -> &'a [u8] {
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
                if largest().is_some_and(|it| {
                    self.metadata
                        .is_some_and(|own| own.answer == Some(Answer::Whole(it)))
                }) =>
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

    pub(crate) fn has_claim(&self) -> bool {
        self.metadata.is_some_and(|it| it.answer.is_some()) || self.line_literal().is_some()
    }

    /// The size of its board, which it must have.
    pub(crate) fn size(&self) -> usize {
        self.chunk.boards().view().size(self.place)
    }

    /// The cells of its board, if it has one.
    pub(crate) fn ranks(&self) -> Option<&'a [u8]> {
        let ranks = || self.chunk.boards().view().ranks(self.place);
        self.error().is_none().then(ranks)
    }

    /// Where its board is in [`Chunk::boards`], if it has one.
    pub(crate) fn place(&self) -> usize {
        self.place
    }
}

//! Where a parser puts the boards, stated answers and errors that it finds in one source.

use std::mem;
use std::ops::Range;

use super::{Metadata, RecordList};
use crate::input::answers::{Emphasis, Stated};
use crate::input::cause::Doubt;
use crate::input::{InputError, Keep, Position};
use crate::puzzle::{Answer, tile};

/// The default has no name and stops at the first error.
#[derive(Default)]
pub(in crate::input) struct Collector {
    source_name: String,
    keep_going: bool,
    /// Nothing has said whether the cells are tiles or exponents.
    pub doubts_notation: bool,
    pub position: Position,
    records: RecordList,
    /// The last board's size and metadata. It is held back, since its answer or a row too
    /// many may follow.
    held: Option<(usize, Metadata)>,
    held_ranks: Vec<u8>,
    stated: Stated,
    /// An answer came before the first board, so answers belong to the board after them.
    pub answers_lead: bool,
    /// The error that ends the whole run, unless the reader is to keep going.
    pub failure: Option<InputError>,
    /// The places of the records that the reader gives out, if not all. Only their errors end the run.
    pub wanted: Option<Range<u64>>,
    /// The last error that was let pass for being outside those.
    pub unwanted_error: Option<InputError>,
    /// Nothing more of this source can be read.
    pub is_closed: bool,
}

impl Collector {
    /// `passed_over` is the number of boards before the first that will be parsed.
    pub fn new(source_name: &str, keep_going: bool, passed_over: u64) -> Self {
        Self {
            source_name: source_name.into(),
            keep_going,
            records: RecordList {
                earlier: passed_over,
                ..RecordList::default()
            },
            ..Self::default()
        }
    }

    /// The good and bad boards so far.
    pub fn count(&self) -> u64 {
        self.complete() + u64::from(self.held.is_some())
    }

    /// Those of them about which nothing more will be said.
    pub fn complete(&self) -> u64 {
        self.records.earlier + self.records.len as u64
    }

    /// Why a board with these ranks may not be what was meant, if it may not.
    #[inline]
    pub fn doubt(&self, ranks: &[u8]) -> Option<InputError> {
        let is_in_doubt = self.doubts_notation && tile::may_be_exponents(ranks);
        is_in_doubt.then(|| InputError::new(Doubt::Exponents))
    }

    /// Adds the record that was written as `text`, with its board's ranks or its error.
    #[inline]
    pub fn record(
        &mut self,
        text: &[u8],
        outcome: Result<&[u8], InputError>,
        mut metadata: Metadata,
        keep: Keep,
    ) {
        if keep == Keep::Fields || metadata.id.is_some() || metadata.moves.is_some() {
            let start = self.records.text.len();
            self.records.text.extend_from_slice(text);
            metadata.text = start..start + text.len();
        }
        match outcome {
            Ok(ranks) => self.board(ranks.len().isqrt(), ranks, metadata),
            Err(error) => self.bad_board(error, metadata),
        }
    }

    #[inline]
    pub fn board(&mut self, size: usize, ranks: &[u8], mut metadata: Metadata) {
        self.release();
        if self.answers_lead {
            self.attach_answer(&mut metadata);
        }
        self.held = Some((size, metadata));
        ranks.clone_into(&mut self.held_ranks);
    }

    pub fn answers(&mut self, answers: impl IntoIterator<Item = (Answer, Emphasis)>) {
        for (answer, emphasis) in answers {
            self.answers_lead |= self.count() == 0 && emphasis >= Emphasis::Arrow;
            if self.answers_lead || self.held.is_some() {
                self.stated.add(answer, emphasis);
            }
        }
    }

    /// Whether the last board has no tile above 1.
    pub fn could_have_answer_one(&self) -> bool {
        self.held_ranks.iter().all(|&rank| rank <= 1)
    }

    /// Takes back the last board, which has turned out to be bad.
    pub fn retract(&mut self) {
        self.held = None;
    }

    /// The next board is bad.
    pub fn bad_board(&mut self, error: InputError, metadata: Metadata) {
        self.error(error, Some(self.count() + 1), metadata);
    }

    /// The source is bad from here on.
    pub fn bad_source(&mut self, error: InputError) {
        self.error(error, None, Metadata::default());
        self.is_closed = true;
    }

    /// Stops holding the last board back: nothing more will be said about it.
    #[inline]
    pub fn release(&mut self) {
        if let Some((size, mut metadata)) = self.held.take() {
            if !self.answers_lead {
                self.attach_answer(&mut metadata);
            }
            self.records.boards.push_ranks(size, &self.held_ranks);
            self.records.push(metadata);
        }
    }

    /// The records that are complete.
    pub fn take(&mut self) -> RecordList {
        let records = mem::take(&mut self.records);
        if let Some((_, held)) = &mut self.held {
            self.records.text = records.text[held.text.clone()].into();
            held.text = 0..held.text.len();
        }
        self.records.earlier = records.earlier + records.len as u64;
        records
    }

    /// Goes on with `records` that were parsed elsewhere, and returns all those before them.
    pub fn continue_with(&mut self, records: RecordList) -> RecordList {
        self.release();
        let earlier = self.count();
        mem::replace(
            &mut self.records,
            RecordList {
                earlier,
                was_read_ahead: true,
                ..records
            },
        )
    }

    /// A record's `answer` counts as a label, so that another cannot hide behind it.
    fn attach_answer(&mut self, metadata: &mut Metadata) {
        if self.stated.is_empty() {
            return;
        } else if let Some(own) = metadata.answer.take() {
            self.stated.add(own, Emphasis::Named);
        }
        metadata.answer = self.stated.take();
    }

    fn error(&mut self, error: InputError, board: Option<u64>, metadata: Metadata) {
        self.release();
        if self.is_closed {
            return;
        }
        let error = Some(error.in_source(&self.source_name, board));
        self.stated = Stated::default();
        let is_wanted = |wanted: &Range<u64>| wanted.contains(&self.count());
        let is_wanted = self.wanted.as_ref().is_none_or(is_wanted);
        if !is_wanted {
            self.unwanted_error.clone_from(&error);
        }
        if self.keep_going || !is_wanted {
            self.records.push(Metadata { error, ..metadata });
        } else {
            (self.failure, self.is_closed) = (error, true);
        }
    }
}

//! Records as a parser stores them: the boards in a batch, and the rest beside it.

use std::ops::Range;

use super::{Literal, Role};
use crate::input::answers;
use crate::input::cause::Expected;
use crate::input::{Cause, InputError, Keep, Value};
use crate::puzzle::{Answer, Batch, Depth};

/// Everything in a record but its board.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::input) struct Metadata {
    /// Where the record stands in its list's text. It is empty if the record was not kept.
    pub text: Range<usize>,
    /// Where these fields stand in the record.
    pub id: Option<Range<usize>>,
    pub moves: Option<Range<usize>>,
    /// Likewise for a JSON record's board, which may be nested in a field. It is empty for none.
    pub board: Range<usize>,
    pub answer: Option<Answer>,
    pub depth: Option<Depth>,
    pub error: Option<InputError>,
}

impl Metadata {
    /// Notes a field whose `value` stands at `span` in the record.
    #[inline]
    pub fn note(
        &mut self,
        role: Role,
        value: Literal<'_>,
        span: Range<usize>,
        keep: Keep,
    ) -> Result<(), Cause> {
        match role {
            Role::Depth if !value.is_null() => self.depth = Some(depth(&value.bytes())?),
            _ if keep == Keep::Boards => {}
            Role::Moves => self.moves = Some(span),
            _ if value.is_null() => {}
            Role::Id => self.id = Some(span),
            Role::Answer => self.answer = Some(answers::answer(&value.text())),
            Role::Board | Role::Depth => {}
        }
        Ok(())
    }

    /// Where `record` is not UTF-8, in a part that is to be given out.
    #[inline]
    pub fn undecodable(&self, record: &[u8], keep: Keep) -> Option<usize> {
        let wanted = match keep {
            Keep::Boards | Keep::Claims => return None,
            Keep::Ids => self.id.clone()?,
            Keep::Fields => 0..record.len(),
        };
        let error = str::from_utf8(&record[wanted.clone()]).err()?;
        Some(wanted.start + error.valid_up_to())
    }
}

fn depth(word: &[u8]) -> Result<Depth, Cause> {
    let (word, expected) = (word.trim_ascii(), Expected::Depth);
    match Value::parse(word).whole() {
        Some(moves) => Ok(Depth::Limited(moves.try_into().unwrap_or(u8::MAX))),
        None if word.eq_ignore_ascii_case(b"unlimited") => Ok(Depth::Unlimited),
        None => Err(Cause::Missing { expected }),
    }
}

/// Consecutive records.
#[derive(Clone, Debug, Default)]
pub(in crate::input) struct RecordList {
    /// The records of the source before these.
    pub earlier: u64,
    pub len: usize,
    pub boards: Batch,
    /// By record, in order. Most input has none.
    pub metadata: Vec<(usize, Metadata)>,
    /// The records as they were written, end to end. A string for each would take longer than all
    /// the rest of reading.
    pub text: Vec<u8>,
    #[cfg_attr(not(feature = "internals"), allow(dead_code))]
    pub was_read_ahead: bool,
}

impl RecordList {
    pub fn of(boards: Batch) -> Self {
        Self {
            len: boards.len(),
            boards,
            ..Self::default()
        }
    }

    /// Adds a record, whose board must be in `boards` unless it has an error.
    #[inline]
    pub fn push(&mut self, metadata: Metadata) {
        if metadata != Metadata::default() {
            self.metadata.push((self.len, metadata));
        }
        self.len += 1;
    }

    pub fn errors(&self) -> impl Iterator<Item = &InputError> {
        let listed = self.metadata.iter();
        listed.filter_map(|(_, metadata)| metadata.error.as_ref())
    }

    /// Drops the records whose places in the source, from 0, are not `wanted`.
    pub fn trim(&mut self, wanted: &Range<u64>) {
        let position =
            |place: u64| place.saturating_sub(self.earlier).min(self.len as u64) as usize;
        let (start, end) = (position(wanted.start), position(wanted.end));
        if end - start == self.len {
            return;
        }
        let boards_before = |position: usize| {
            let is_bad =
                |(at, metadata): &&(_, Metadata)| *at < position && metadata.error.is_some();
            position - self.metadata.iter().filter(is_bad).count()
        };
        let (boards, _) = self.boards.view().split_at(boards_before(end));
        self.boards = boards.split_at(boards_before(start)).1.to_batch();
        self.metadata.retain(|(at, _)| (start..end).contains(at));
        self.metadata.iter_mut().for_each(|(at, _)| *at -= start);
        (self.earlier, self.len) = (self.earlier + start as u64, end - start);
    }
}

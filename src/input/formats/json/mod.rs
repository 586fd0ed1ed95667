//! A stream of JSON boards: one after another, or in lists that are never held whole.

mod board;
mod cursor;
mod record;

use super::fast_path::are_cells;
use super::table::size_for;
use super::{Content, FastPath, Parser, Speculation, line_starts};
use crate::input::answers::Statement;
use crate::input::cause::{Doubt, Expected, JsonCause};
use crate::input::lines::{Classifier, Context, Kind, Splitter};
use crate::input::options::{LONGEST_LINE, LONGEST_RECORD};
use crate::input::records::Layout;
use crate::input::{
    Advice, Cause, Collector, Format, InputError, Keep, Metadata, Options, Place, RecordList,
};
use crate::puzzle::Batch;
pub(super) use board::ListedBoard;
pub(in crate::input) use cursor::unescaped;
pub(crate) use cursor::{Cursor, Scanned};
use cursor::{Stop, closer, is_quote};
use record::JsonRecord;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    Outside,
    /// In a list of boards that this byte will close.
    InList(u8),
    /// After a syntax error, until a line starts with a bracket.
    Skipping,
}

#[derive(Clone, Default)]
pub(in crate::input) struct Json {
    options: Options,
    state: State,
    /// For the lines between records.
    classifier: Classifier,
    record: JsonRecord,
    /// How many of the current bytes the collector's position has passed. Lines are counted only
    /// for an error, and at the end.
    counted: usize,
}

impl Parser for Json {
    fn parse(&mut self, bytes: &[u8], is_last: bool, collector: &mut Collector) -> usize {
        let mut cursor = Cursor { bytes, at: 0 };
        while !collector.is_closed {
            if self.state != State::Skipping {
                cursor.skip_spaces();
            }
            let start = cursor.at;
            if start == bytes.len() && !(is_last && matches!(self.state, State::InList(_))) {
                break;
            }
            // A step sees at most the longest record, so its result never depends on the cuts.
            cursor.bytes = &bytes[..bytes.len().min(start + LONGEST_RECORD)];
            let sees_all = cursor.bytes.len() == bytes.len();
            let at = match self.step(&mut cursor, is_last && sees_all, collector) {
                Ok(()) => cursor.at,
                Err(Stop::Syntax((at, error))) => self.fail(error, bytes, start, at, collector),
                Err(Stop::Incomplete) if !sees_all => {
                    let place = self.place(bytes, start, collector);
                    let hint = (bytes[start] == b'[').then_some(Advice::FlatOrGrid);
                    collector
                        .bad_source(InputError::new(Cause::RecordTooLong).at(place).hint(hint));
                    start
                }
                Err(Stop::Incomplete) if is_last => {
                    let (error, end) =
                        (InputError::new(JsonCause::CutShort), bytes.trim_ascii_end());
                    self.fail(error, bytes, start, end.len(), collector)
                }
                Err(Stop::Incomplete) => {
                    cursor.at = start;
                    break;
                }
            };
            cursor = Cursor { bytes, at };
        }
        self.count_to(bytes, cursor.at, collector);
        self.counted = 0;
        cursor.at
    }

    fn layout(&self) -> Layout {
        Layout::Json
    }

    fn find_cut(&self, window: &[u8]) -> Option<usize> {
        line_starts(window).find(|&at| self.starts_record(&window[at..]))
    }

    fn speculate(&self, bytes: &[u8], fast: &mut FastPath) -> Option<Speculation> {
        if self.options.format == Format::Flat
            && self.options.keep < Keep::Fields
            && let Some(rows) = fast.rows(bytes, self.options.notation)
            && let Ok(size) = size_for(rows.width, None)
            && rows.has_brackets
            && self.options.size.is_none_or(|named| named == size)
            && are_cells(&rows.ranks)
        {
            let records = RecordList::of(Batch::from_ranks(size, rows.ranks));
            return Speculation::of(records, bytes, fast.lines());
        }
        Speculation::by_general_path(self.starts_record(bytes).then(|| self.clone())?, bytes)
    }

    fn accept(&mut self, content: Content, _: &Collector) -> Option<RecordList> {
        let records = content.into_records();
        records
            .filter(|_| self.state == State::Outside)
            .inspect(|_| self.classifier.end_drawing())
    }
}

impl Json {
    pub fn new(options: &Options) -> Self {
        Self {
            options: options.clone(),
            record: JsonRecord::new(options),
            classifier: Classifier::new(Splitter::default(), options.notation),
            ..Self::default()
        }
    }

    fn starts_record(&self, line: &[u8]) -> bool {
        match self.options.format {
            _ if line.starts_with(b"{") => true,
            Format::Flat => matches!(line, [b'[', b' '..=b'Z', ..]),
            _ => matches!(line, [b'[', b'[', b' '..=b'Z', ..]),
        }
    }

    /// Reads one record, one line of prose, or one mark of a list.
    fn step(
        &mut self,
        cursor: &mut Cursor<'_>,
        is_last: bool,
        collector: &mut Collector,
    ) -> Scanned<()> {
        let (rest, is_flat) = (cursor.rest(), self.options.format == Format::Flat);
        match self.state {
            State::Outside if rest.starts_with(b"{\"") => self.record(cursor, false, collector)?,
            State::Outside => match literal_start(rest)
                .or((is_flat && is_flat_list(rest)).then_some(0))
            {
                Some(0) if holds_boards(*cursor, is_flat)? => {
                    self.state = State::InList(closer(rest[0]).unwrap_or_default());
                    cursor.at += 1;
                }
                Some(0) => self.record(cursor, is_last && collector.count() == 0, collector)?,
                Some(prefix) => cursor.at += prefix,
                None => {
                    let end = memchr::memchr2(b'\n', b'\r', rest).or(is_last.then_some(rest.len()));
                    self.prose(cursor, end.ok_or(Stop::Incomplete)?, collector)?;
                }
            },
            State::InList(end) => match cursor.peek()? {
                b',' => cursor.at += 1,
                next if next == end => (self.state, cursor.at) = (State::Outside, cursor.at + 1),
                _ => self.record(cursor, false, collector)?,
            },
            State::Skipping => match (next_record_line(rest), memchr::memrchr(b'\n', rest)) {
                (Some(end), _) => (self.state, cursor.at) = (State::Outside, cursor.at + end),
                _ if is_last => cursor.at = cursor.bytes.len(),
                (None, Some(end @ 1..)) => cursor.at += end,
                _ => return Err(Stop::Incomplete),
            },
        }
        Ok(())
    }

    fn prose(
        &mut self,
        cursor: &mut Cursor<'_>,
        length: usize,
        collector: &mut Collector,
    ) -> Scanned<()> {
        let text = String::from_utf8_lossy(&cursor.rest()[..length]);
        // The line may be the end of the code around a literal.
        let text = text.trim_start_matches([',', ';', ')', ' ']);
        match self.classifier.classify(text, Context::BetweenJsonRecords) {
            Kind::Row => return cursor.unexpected(Expected::Record),
            Kind::Drawing => return cursor.fail(Doubt::Drawing),
            _ => collector.answers(Statement::read(text).values),
        }
        cursor.at += length;
        Ok(())
    }

    /// `may_be_all` tells that the record is the first, and that the source ends with these bytes.
    fn record(
        &mut self,
        cursor: &mut Cursor<'_>,
        may_be_all: bool,
        collector: &mut Collector,
    ) -> Scanned<()> {
        let start = cursor.at;
        let is_alone = may_be_all && cursor.is_at_list()?;
        self.record.parse(cursor, self.options.board.as_deref())?;
        self.classifier.end_drawing();
        let (text, board) = (&cursor.bytes[start..cursor.at], &mut self.record.board);
        if is_alone
            && self.options.doubts_square(board.ranks.len().isqrt())
            && !cursor.rest().contains(&text[0])
        {
            board.fail(start, Doubt::FlatOrGrid);
        }
        let fault = board
            .fault
            .take()
            .or_else(|| Some((start, collector.doubt(&board.ranks)?)));
        let error = fault.map(|(at, error)| error.at(self.place(cursor.bytes, at, collector)));
        let metadata = std::mem::take(&mut self.record.metadata);
        collector.record(
            text,
            error.map_or(Ok(&self.record.board.ranks), Err),
            metadata,
            self.options.keep,
        );
        Ok(())
    }

    /// Reports bad syntax at `at`, in a step that began at `start`, and returns where to go on.
    fn fail(
        &mut self,
        error: InputError,
        bytes: &[u8],
        start: usize,
        mut at: usize,
        collector: &mut Collector,
    ) -> usize {
        let is_outside = std::mem::replace(&mut self.state, State::Skipping) == State::Outside;
        // A line that was cut short shows its error on the next line, which may be a good one.
        if is_outside && let Some(end) = next_record_line(&bytes[start..]) {
            at = at.min(start + end);
        }
        let place = self.place(bytes, at, collector);
        collector.bad_board(error.at(place), Metadata::default());
        collector.is_closed |= !is_outside;
        at.max(start)
    }

    fn place(&mut self, bytes: &[u8], offset: usize, collector: &mut Collector) -> Place {
        self.count_to(bytes, offset, collector);
        collector.position.place_in(bytes, offset)
    }

    fn count_to(&mut self, bytes: &[u8], offset: usize, collector: &mut Collector) {
        let end = offset.max(self.counted);
        collector.position.advance(&bytes[self.counted..end]);
        self.counted = end;
    }
}

/// Where a literal starts on the first line of `bytes`, as in `board = np.array([[2, ...`.
pub(in crate::input) fn literal_start(bytes: &[u8]) -> Option<usize> {
    let is_code = |byte: &&u8| !matches!(byte, b'\n' | b'\r' | b'#' | b'/' | b'"' | b'\'');
    let code = bytes.iter().take(LONGEST_LINE).take_while(is_code).count();
    let mut at = 0;
    while at < code {
        let is_call = bytes[at] == b'(' && at > 0 && bytes[at - 1].is_ascii_alphabetic();
        let may_start = closer(bytes[at]).is_some() && !is_call;
        let (mut cursor, mut openers) = (Cursor { bytes, at }, 0);
        while may_start && cursor.peek().is_ok_and(|next| closer(next).is_some()) {
            (cursor.at, openers) = (cursor.at + 1, openers + 1);
        }
        let starts_null = |rest: &[u8]| rest.starts_with(b"null") || rest.starts_with(b"None");
        let is_literal = may_start
            && match cursor.peek() {
                Ok(b'0'..=b'9' | b'-') => openers > 1,
                Ok(b']' | b'}') => at == 0,
                Ok(next) if is_quote(next) => openers > 1 || bytes[at] == b'{',
                Ok(_) => openers > 1 && starts_null(cursor.rest()),
                Err(_) => true,
            };
        if is_literal {
            return Some(at);
        }
        at = cursor.at.max(at + 1);
    }
    None
}

/// Whether `bytes` start with a list of numbers, which only [`Format::Flat`] takes for a board.
pub(super) fn is_flat_list(bytes: &[u8]) -> bool {
    let inside = bytes
        .trim_ascii_start()
        .strip_prefix(b"[")
        .map(<[u8]>::trim_ascii_start);
    matches!(inside, Some([b'0'..=b'9', ..]))
}

/// Whether a literal starts on `line`, and shows as one before the line ends.
pub(super) fn is_in(line: &str) -> bool {
    line.contains(['[', '{', '('])
        && literal_start(format!("{line}\n.").as_bytes())
            .is_some_and(|at| line[at..].contains(char::is_alphanumeric))
}

/// The end of the line before the first one that starts with a bracket.
fn next_record_line(bytes: &[u8]) -> Option<usize> {
    memchr::memchr_iter(b'\n', bytes).find(|end| matches!(bytes.get(end + 1), Some(b'{' | b'[')))
}

/// Whether the list that comes next is of boards, rather than of one board's rows.
fn holds_boards(mut cursor: Cursor<'_>, is_flat: bool) -> Scanned<bool> {
    if !cursor.is_at_list()? {
        return Ok(false);
    }
    cursor.at += 1;
    if cursor.peek()? == b']' || cursor.is_at_object()? {
        return Ok(true);
    } else if is_flat {
        return cursor.is_at_list();
    }
    cursor.at += 1;
    cursor.is_at_list()
}

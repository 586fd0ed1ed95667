//! Boards written as rows of numbers, with titles and stated answers between them: the formats
//! `judge`, `counted`, `numbers` and `grid`.

mod grid;
mod judge;
mod row;
mod strict;

use super::fast_path::are_cells;
use super::{Content, FastPath, Parser, Speculation, json, line_starts};
use crate::input::answers::{Emphasis, Statement};
use crate::input::cause::{Doubt, JsonCause};
use crate::input::lines::{self, Cell, Classifier, Context, Kind, Line};
use crate::input::number::{self};
use crate::input::{Advice, Cause, Collector, Format, Position, RecordList, Value};
use crate::puzzle::{Answer, MAX_SIZE, Notation};
pub(in crate::input) use grid::Blanks;
use grid::Grid;
use judge::Judge;
pub(in crate::input) use judge::is_whole_boards;
use row::{PartialBoard, Row};

/// The default reads judge format.
#[derive(Clone, Default)]
pub(in crate::input) struct Text {
    classifier: Classifier,
    is_strict: bool,
    /// If there is a `grid`, it takes the rows in place of `judge`.
    grid: Option<Grid>,
    judge: Judge,
    board: PartialBoard,
    last_kind: Kind,
    /// The last row of a board that is still open, for the error if the source ends there.
    last_row: (Position, String),
    /// A label such as `Answer:` that waits for its number.
    label: Option<Emphasis>,
    /// The lone number after a label. The next line tells whether it was a size after all.
    labelled: Option<(u64, Emphasis)>,
}

impl Text {
    /// `blanks` matters only to [`Format::Grid`].
    pub fn new(format: Format, blanks: Blanks, mut classifier: Classifier) -> Self {
        let is_grid = format == Format::Grid;
        classifier.splitter.tabs_end_cells = is_grid && blanks != Blanks::Margins;
        Self {
            classifier,
            grid: is_grid.then(|| Grid::new(blanks)),
            judge: Judge::new(format),
            ..Self::default()
        }
    }

    pub fn strict() -> Self {
        Self {
            is_strict: true,
            ..Self::default()
        }
    }

    /// Adds `hint` to any error in the first board.
    pub fn hint_at_start(&mut self, hint: Advice) {
        self.board.hint_at_start = Some(hint);
    }

    fn line(&mut self, line: &Line<'_>, collector: &mut Collector) {
        let was_open = self.board.is_open();
        let context = match (was_open, self.board.is_bad) {
            (false, _) => Context::BetweenBoards,
            (true, false) => Context::RowIsDue,
            (true, true) => Context::InBadBoard,
        };
        let kind = self.classifier.classify(line.text, context);
        if !was_open && let Some(cause) = self.other_format(line.text, kind) {
            return collector.bad_source(line.error(0, cause));
        }
        let check = || strict::check(line, &self.classifier.cells, &self.board);
        let mut strict_error = self.is_strict.then(check).flatten();
        if let Some(error) = strict_error.take_if(|_| was_open) {
            self.board.fail(error, collector);
        }
        let is_inside = |grid: &mut Grid| grid.take_rule(&self.board);
        match kind {
            Kind::Blank => {}
            Kind::Comment if was_open => return,
            Kind::Rule if was_open && self.grid.as_mut().is_none_or(is_inside) => return,
            Kind::Comment | Kind::Rule | Kind::Dashes | Kind::Title | Kind::Drawing => {
                self.board.cut_short(|| line.place(0), collector);
                self.take_labelled_as_answer(collector);
                self.prose(line.text, collector);
            }
            Kind::Row => {
                self.classifier.end_drawing();
                self.row(line, collector);
                let remark = &line.text[self.classifier.remark..];
                if !remark.is_empty() && !self.board.is_open() {
                    self.prose(remark, collector);
                }
            }
        }
        // An error in a size's line belongs to the board that the line has just begun.
        if let Some(error) = strict_error {
            self.board.fail(error, collector);
        }
        self.last_kind = kind;
    }

    /// Why a line between boards holds some that this parser cannot read, if it does.
    fn other_format(&self, text: &str, kind: Kind) -> Option<Cause> {
        let cells = &self.classifier.cells;
        if number::hex(cells.first()?.word(text).as_bytes()).is_some() {
            Some(Doubt::HexBoard.into())
        } else if kind == Kind::Dashes && self.last_kind == Kind::Dashes {
            Some(Doubt::Dashes.into())
        } else if cells.iter().any(Cell::is_word) && json::is_in(text) {
            Some(JsonCause::AfterText.into())
        } else {
            (kind == Kind::Drawing).then(|| Doubt::Drawing.into())
        }
    }

    fn row(&mut self, line: &Line<'_>, collector: &mut Collector) {
        let (width, has_sizes) = (self.classifier.cells.len(), self.grid.is_none());
        let was_size = |&mut (size, _): &mut (u64, Emphasis)| {
            has_sizes && size == width as u64 && (size > 1 || !collector.could_have_answer_one())
        };
        if self.labelled.take_if(was_size).is_some() {
            self.judge.begin(width, &mut self.board);
        }
        self.take_labelled_as_answer(collector);
        if let (Some(emphasis), [first, rest @ ..]) =
            (self.label.take(), &self.classifier.cells[..])
            && !first.is_blank()
            && (rest.is_empty() || has_sizes && rest.iter().all(Cell::is_blank))
            && first.value.rank(Notation::Tiles).is_some()
        {
            self.labelled = first.value.whole().map(|number| (number, emphasis));
            return;
        }
        let row = &mut Row::new(line, &self.classifier, &mut self.board, collector);
        match &mut self.grid {
            Some(grid) => grid.row(row, self.last_kind == Kind::Blank),
            None => self.judge.row(row, self.last_kind == Kind::Row),
        }
        self.remember(line);
    }

    /// Only the numbers of judge format may fill a line that is too long to hold.
    fn piece(&mut self, line: &Line<'_>, collector: &mut Collector) {
        self.classifier.split_piece(line.text);
        let cells = &self.classifier.cells;
        let word = cells.iter().find(|cell| cell.is_word());
        if word.is_some() || self.grid.is_some() || self.is_strict {
            let offset = word.map_or(0, |cell| cell.span.start);
            return collector.bad_source(line.error(offset, Cause::LineTooLong));
        }
        let row = &mut Row::new(line, &self.classifier, &mut self.board, collector);
        self.judge.numbers(row);
        // The rest of an endless number would be as many errors.
        row.collector.is_closed |= cells.iter().any(|cell| cell.value == Value::TooLong);
        if line.ending.is_some() {
            self.judge.end_line(row);
        }
        self.remember(line);
    }

    fn remember(&mut self, line: &Line<'_>) {
        if self.board.is_open() {
            self.last_row.0.lines = line.start.lines;
            line.text.clone_into(&mut self.last_row.1);
        }
    }

    fn prose(&mut self, text: &str, collector: &mut Collector) {
        let statement = Statement::read(text);
        // A fence may stand between a label and its number, but another title may not.
        let is_title =
            text.contains(char::is_alphanumeric) && !text.trim_start().starts_with("```");
        if is_title || statement.label.is_some() {
            self.label = statement.label.filter(|_| collector.count() > 0);
        }
        collector.answers(statement.values);
    }

    fn take_labelled_as_answer(&mut self, collector: &mut Collector) {
        collector.answers(
            self.labelled
                .take()
                .map(|(value, emphasis)| (Answer::Whole(value), emphasis)),
        );
    }
}

impl Parser for Text {
    fn parse(&mut self, bytes: &[u8], is_last: bool, collector: &mut Collector) -> usize {
        let visit = |line: &Line<'_>, collector: &mut Collector| match line.is_piece() {
            true => self.piece(line, collector),
            false => self.line(line, collector),
        };
        let done = lines::for_each_piece(bytes, is_last, collector, visit);
        if is_last {
            self.take_labelled_as_answer(collector);
            let (start, text) = &self.last_row;
            let end = || start.place(text.trim_end(), "");
            self.board.cut_short(end, collector);
            self.judge.check_count(collector);
        }
        done
    }

    fn find_cut(&self, window: &[u8]) -> Option<usize> {
        line_starts(window).find(|&at| self.grid.is_some() || judge::starts_board(&window[at..]))
    }

    fn speculate(&self, bytes: &[u8], fast: &mut FastPath) -> Option<Speculation> {
        let notation = self.classifier.notation;
        if self.is_strict {
            return None;
        } else if self.grid.is_none() {
            let boards = fast.judge(bytes, notation)?;
            return Speculation::of(RecordList::of(boards), bytes, fast.lines());
        }
        // The last row is left to the general path, which then holds the board that later lines
        // may speak of.
        let length = memchr::memrchr(b'\n', bytes.trim_ascii_end())? + 1;
        fast.rows(&bytes[length..], notation)?;
        let rows = fast.rows(&bytes[..length], notation)?;
        (rows.width <= MAX_SIZE && are_cells(&rows.ranks)).then(|| Speculation {
            content: Content::Rows(rows),
            bytes: length,
            lines: fast.lines(),
        })
    }

    fn accept(&mut self, content: Content, _: &Collector) -> Option<RecordList> {
        if self.judge.is_waiting() || self.label.is_some() || self.labelled.is_some() {
            return None;
        }
        let records = match content {
            Content::Records(_) if self.board.is_open() => return None,
            Content::Records(records) => {
                self.judge.lone_size = records.boards.sizes().last();
                self.board.begin(0);
                records
            }
            Content::Rows(rows) => {
                let (grid, follows_gap) = (self.grid.as_mut()?, self.last_kind == Kind::Blank);
                let boards = grid.accept(&rows, follows_gap, &mut self.board)?;
                let ends_in_gap = rows.gaps.last() == Some(&(rows.ranks.len() / rows.width));
                self.last_kind = if ends_in_gap { Kind::Blank } else { Kind::Row };
                RecordList::of(boards)
            }
        };
        self.classifier.end_drawing();
        Some(records)
    }
}

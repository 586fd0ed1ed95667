//! Turns classified lines into boards and their stated answers.

use super::draft::Draft;
use super::grid::{Blanks, Grid};
use super::judge::Judge;
use super::line::{self, Cell, Dialect, Kind, Line};
use super::strict;
use crate::input::error::Place;
use crate::input::number::Value;
use crate::input::options::{LONGEST_NUMBER, LONGEST_PROSE};
use crate::input::output::Output;
use crate::input::stated_answers::{self, Claim};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::input) enum Layout {
    Judge,
    Strict,
    Counted,
    Numbers,
    Grid(Blanks),
}

enum LayoutReader {
    Judge(Judge),
    Grid(Grid),
}

pub(super) struct Assembler {
    shape: LayoutReader,
    dialect: Dialect,
    is_strict: bool,
    draft: Draft,
    cells: Vec<Cell>,
    last_kind: Kind,
    /// The last row of a board that is still open: its number and text.
    last_row: (u64, String),
    /// A label such as `Answer:` waits for its number.
    heading: Option<Claim>,
    /// The lone number after a heading. The next line tells whether it was a size after all.
    headed: Option<(u64, Claim)>,
}

impl Assembler {
    pub fn new(layout: Layout, dialect: Dialect) -> Self {
        let shape = match layout {
            Layout::Grid(blanks) => LayoutReader::Grid(Grid::new(blanks)),
            _ => LayoutReader::Judge(Judge::new(
                layout == Layout::Counted,
                layout == Layout::Numbers,
            )),
        };
        let (draft, cells, last_row) = Default::default();
        let is_strict = layout == Layout::Strict;
        Self {
            shape,
            dialect,
            is_strict,
            draft,
            cells,
            last_kind: Kind::Blank,
            last_row,
            heading: None,
            headed: None,
        }
    }

    /// Passes over judge text that the fast path has read, whose last board was of `last_size`. It
    /// refuses if that text could mean something else here.
    pub fn skip_clean_boards(&mut self, last_size: usize) -> bool {
        let LayoutReader::Judge(judge) = &mut self.shape else {
            return false;
        };
        let is_between_boards = judge.is_settled()
            && !self.draft.is_open()
            && self.heading.is_none()
            && self.headed.is_none();
        if is_between_boards {
            judge.lone_size = Some(last_size);
            self.draft.begin(0);
        }
        is_between_boards
    }

    pub fn line(&mut self, line: &Line<'_>, ending: &[u8], output: &mut Output) {
        let kind = line::classify(
            line.text,
            self.dialect,
            self.draft.is_open() && !self.draft.is_bad,
            &mut self.cells,
        );
        let departure = if self.is_strict {
            strict::check(line, ending, &self.cells, &self.draft)
        } else {
            None
        };
        let was_open = self.draft.is_open();
        if let Some(fault) = departure.clone().filter(|_| was_open) {
            self.draft.fail(fault, output);
        }
        match kind {
            Kind::Blank => {}
            Kind::Aside if was_open => return,
            Kind::Aside | Kind::Prose => {
                self.draft.cut_short(|| line.place(0), output);
                self.settle_headed(output);
                self.remark(line.text, output);
            }
            Kind::Row { remark } => {
                self.row(line, output);
                if remark < line.text.len() && !self.draft.is_open() {
                    self.remark(&line.text[remark..], output);
                }
            }
        }
        if let Some(fault) = departure.filter(|_| !was_open) {
            self.draft.fail(fault, output);
        }
        self.last_kind = kind;
    }

    /// A piece of a line that is too long for anything but judge format's numbers.
    pub fn long_line(&mut self, line: &Line<'_>, is_last_piece: bool, output: &mut Output) {
        self.cells.clear();
        line::split_words(line.text, 0..line.text.len(), &mut self.cells);
        let too_long = format!(
            "this line is longer than {} KiB, which only the numbers of judge format may be",
            LONGEST_PROSE >> 10
        );
        let intruder = self
            .cells
            .iter()
            .find(|cell| matches!(cell.value, Value::Word | Value::TooLong));
        match (&mut self.shape, intruder) {
            (_, Some(cell)) if cell.value == Value::TooLong => {
                output.bad_source(line.fault(
                    cell,
                    format!("a number is longer than {LONGEST_NUMBER} characters"),
                ));
            }
            (LayoutReader::Judge(judge), None) if !self.is_strict => {
                judge.numbers(line, &self.cells, &mut self.draft, output);
                if is_last_piece {
                    judge.end_line(line, &mut self.draft, output);
                }
                self.remember(line);
            }
            _ => output.bad_source(
                line.place(intruder.map_or(0, |cell| cell.span.start))
                    .fault(too_long),
            ),
        }
    }

    pub fn finish(&mut self, output: &mut Output) {
        self.settle_headed(output);
        let (number, text) = &self.last_row;
        self.draft
            .cut_short(|| Place::new(*number, 0, text.trim_end(), ""), output);
        if let LayoutReader::Judge(judge) = &mut self.shape
            && let Some(fault) = judge.miscount(output.records())
        {
            output.bad_source(fault);
        }
    }

    fn row(&mut self, line: &Line<'_>, output: &mut Output) {
        if let (LayoutReader::Judge(judge), Some((size, _))) = (&mut self.shape, self.headed)
            && size == self.cells.len() as u64
            && (size > 1 || !output.could_have_answer_one())
        {
            judge.begin(self.cells.len(), &mut self.draft);
            self.headed = None;
        }
        self.settle_headed(output);
        if let (
            Some(claim),
            [
                Cell {
                    value: value @ Value::Whole(number),
                    ..
                },
            ],
        ) = (self.heading.take(), &self.cells[..])
            && value.rank().is_some()
        {
            self.headed = Some((*number, claim));
            return;
        }
        match &mut self.shape {
            LayoutReader::Judge(judge) => judge.row(
                line,
                &self.cells,
                matches!(self.last_kind, Kind::Row { .. }),
                &mut self.draft,
                output,
            ),
            LayoutReader::Grid(grid) => grid.row(
                line,
                &self.cells,
                self.last_kind == Kind::Blank,
                &mut self.draft,
                output,
            ),
        }
        self.remember(line);
    }

    fn remember(&mut self, line: &Line<'_>) {
        if self.draft.is_open() {
            self.last_row.0 = line.number;
            line.text.clone_into(&mut self.last_row.1);
        }
    }

    fn remark(&mut self, text: &str, output: &mut Output) {
        let statement = stated_answers::read(text);
        statement
            .values
            .into_iter()
            .for_each(|(value, claim)| output.answer(value, claim));
        // A fence may stand between a heading and its number, but another title may not.
        if text.contains(char::is_alphanumeric) && !text.trim_start().starts_with("```")
            || statement.heading.is_some()
        {
            self.heading = statement.heading.filter(|_| output.records() > 0);
        }
    }

    fn settle_headed(&mut self, output: &mut Output) {
        if let Some((value, claim)) = self.headed.take() {
            output.answer(value, claim);
        }
    }
}

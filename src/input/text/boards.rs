//! Turns lines into boards and their stated answers.

use super::grid::{Blanks, Grid};
use super::judge::Judge;
use super::row::{Draft, Row};
use super::strict;
use crate::input::cells::{self, Cell, Dialect};
use crate::input::chunk::Chunk;
use crate::input::drawing::{Drawing, IS_DRAWN};
use crate::input::error::Place;
use crate::input::grammar::Found;
use crate::input::json;
use crate::input::line::{Line, LineGrammar};
use crate::input::number::{self, Value};
use crate::input::output::Output;
use crate::input::prose::{self, Kind};
use crate::input::stated_answers::{self, Claim};
use crate::puzzle::Notation;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::input) enum Layout {
    Judge,
    Strict,
    Counted,
    Numbers,
    Grid(Blanks),
}

pub(in crate::input) struct Text {
    layout: Layout,
    dialect: Dialect,
    judge: Judge,
    grid: Grid,
    draft: Draft,
    cells: Vec<Cell>,
    last_kind: Kind,
    drawing: Drawing,
    /// The last row of a board that is still open: its number and text.
    last_row: (u64, String),
    /// A label such as `Answer:` waits for its number.
    heading: Option<Claim>,
    /// The lone number after a heading. The next line tells whether it was a size after all.
    headed: Option<(u64, Claim)>,
}

impl Text {
    pub fn new(layout: Layout, mut dialect: Dialect) -> Self {
        let (mut judge, mut grid, draft, cells, last_row): (Judge, Grid, _, _, _) =
            Default::default();
        match layout {
            Layout::Counted => judge.count_is_due = true,
            Layout::Numbers => judge.ignores_lines = true,
            Layout::Grid(blanks) => {
                (grid.blanks, dialect.tabbed) = (blanks, blanks != Blanks::Margins)
            }
            Layout::Judge | Layout::Strict => {}
        }
        let (last_kind, heading, headed) = (Kind::Blank, None, None);
        Self {
            layout,
            dialect,
            judge,
            grid,
            draft,
            cells,
            last_kind,
            drawing: Drawing::default(),
            last_row,
            heading,
            headed,
        }
    }

    fn is_grid(&self) -> bool {
        matches!(self.layout, Layout::Grid(_))
    }

    fn row(&mut self, line: &Line<'_>, output: &mut Output) {
        let (width, is_grid) = (self.cells.len(), self.is_grid());
        let was_size = |&mut (size, _): &mut (u64, Claim)| {
            !is_grid && size == width as u64 && (size > 1 || !output.could_have_answer_one())
        };
        if self.headed.take_if(was_size).is_some() {
            self.judge.begin(width, &mut self.draft);
        }
        self.settle_headed(output);
        let filled = self.cells.iter().filter(|cell| !cell.is_blank()).count();
        if let (Some(claim), 1, first) = (self.heading.take(), filled, &self.cells[0])
            && (width == 1 || !is_grid && !first.is_blank())
            && first.value.rank(Notation::Tiles).is_some()
        {
            self.headed = first.value.whole().map(|number| (number, claim));
            return;
        }
        let (cells, notation, draft) = (&self.cells, self.dialect.notation, &mut self.draft);
        let row = &mut Row {
            line,
            cells,
            notation,
            draft,
            output,
        };
        if is_grid {
            self.grid.row(row, self.last_kind == Kind::Blank);
        } else {
            self.judge
                .row(row, matches!(self.last_kind, Kind::Row { .. }));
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
        // A fence may stand between a heading and its number, but another title may not.
        let is_title =
            text.contains(char::is_alphanumeric) && !text.trim_start().starts_with("```");
        if is_title || statement.heading.is_some() {
            self.heading = statement.heading.filter(|_| output.records() > 0);
        }
        output.answers(statement.values);
    }

    fn settle_headed(&mut self, output: &mut Output) {
        output.answers(self.headed.take().map(|(value, claim)| (Ok(value), claim)));
    }

    /// Why a line holds boards that this grammar cannot read, if it does.
    fn other_format(&mut self, text: &str, kind: Kind) -> Option<&'static str> {
        let first = self.cells.first().filter(|_| !self.draft.is_open())?;
        if number::hex(text[first.span.clone()].as_bytes()).is_some() {
            Some(
                "this may be a board in hex digits: pass --input-format hex if the first digit is \
                 the top left cell, or --input-format bitboard if the last is",
            )
        } else if kind == Kind::Dashes && self.last_kind == Kind::Dashes {
            Some("these lines may be a board: write an empty cell as 0")
        } else if self.cells.iter().any(|cell| cell.value == Value::Word) && json::is_in(text) {
            Some("JSON cannot follow boards in text: put it in a file of its own")
        } else {
            let notation = self.dialect.notation;
            (kind == Kind::Prose && self.drawing.takes(text, notation)).then_some(IS_DRAWN)
        }
    }
}

impl LineGrammar for Text {
    fn line(&mut self, line: &Line<'_>, output: &mut Output) {
        let was_open = self.draft.is_open();
        let kind = prose::classify(
            line.text,
            self.dialect,
            was_open && !self.draft.is_bad,
            &mut self.cells,
        );
        if let Some(cause) = self.other_format(line.text, kind) {
            return output.bad_source(line.place(0).fault(cause));
        }
        let departure =
            (self.layout == Layout::Strict).then(|| strict::check(line, &self.cells, &self.draft));
        let mut departure = departure.flatten();
        if let Some(fault) = departure.take_if(|_| was_open) {
            self.draft.fail(fault, output);
        }
        match kind {
            Kind::Blank => {}
            Kind::Aside if was_open => return,
            Kind::Rule if was_open && (!self.is_grid() || self.grid.take_rule(&self.draft)) => {
                return;
            }
            Kind::Aside | Kind::Rule | Kind::Prose | Kind::Dashes => {
                self.draft.cut_short(|| line.place(0), output);
                self.settle_headed(output);
                self.remark(line.text, output);
            }
            Kind::Row { remark } => {
                self.drawing.end();
                self.row(line, output);
                if remark < line.text.len() && !self.draft.is_open() {
                    self.remark(&line.text[remark..], output);
                }
            }
        }
        departure
            .into_iter()
            .for_each(|fault| self.draft.fail(fault, output));
        self.last_kind = kind;
    }

    fn long_line(&mut self, line: &Line<'_>, output: &mut Output) {
        self.cells.clear();
        cells::split_words(line.text, line.text, &mut self.cells);
        let word = self.cells.iter().find(|cell| cell.value == Value::Word);
        if word.is_some() || self.is_grid() || self.layout == Layout::Strict {
            return line.refuse_as_too_long(word.map_or(0, |cell| cell.span.start), output);
        }
        let (cells, notation, draft) = (&self.cells, self.dialect.notation, &mut self.draft);
        let row = &mut Row {
            line,
            cells,
            notation,
            draft,
            output,
        };
        self.judge.numbers(row);
        // The rest of an endless number would be as many errors.
        row.output.is_closed |= cells.iter().any(|cell| cell.value == Value::TooLong);
        if line.ending.is_some() {
            self.judge.end_line(row);
        }
        self.remember(line);
    }

    fn finish(&mut self, output: &mut Output) {
        self.settle_headed(output);
        let (number, text) = &self.last_row;
        self.draft
            .cut_short(|| Place::new(*number, 0, text.trim_end(), ""), output);
        if let Some(fault) = self.judge.miscount(output.records()) {
            output.bad_source(fault);
        }
    }

    fn adopt(&mut self, found: Found, output: &Output) -> Option<Chunk> {
        let is_waiting = self.judge.count_is_due || self.judge.maybe_size.is_some();
        match found {
            _ if is_waiting || self.heading.is_some() || self.headed.is_some() => None,
            Found::Boards(_) if self.draft.is_open() => None,
            Found::Boards(chunk) => {
                self.judge.lone_size = chunk.boards.sizes().last();
                self.draft.begin(0);
                self.drawing.end();
                Some(chunk)
            }
            Found::Rows(rows) => {
                let boards = self.grid.adopt(&rows, self.last_kind, &mut self.draft)?;
                self.drawing.end();
                let ends_with_gap = rows.gaps.last() == Some(&(rows.ranks.len() / rows.width));
                self.last_kind = if ends_with_gap {
                    Kind::Blank
                } else {
                    Kind::Row { remark: 0 }
                };
                Some(Chunk::new(output.source().clone(), 0, boards))
            }
        }
    }
}

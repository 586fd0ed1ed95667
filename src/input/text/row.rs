//! A line of cells, and the board that it is added to.

use crate::input::cells::Cell;
use crate::input::chunk::Note;
use crate::input::error::{Fault, Place};
use crate::input::line::Line;
use crate::input::number::Value;
use crate::input::output::Output;
use crate::puzzle::{MAX_SIZE, Notation};

pub(super) const LABEL_IT: &str = "\nif it is an answer, label it, as in `answer: 16`";

/// The board that is being read.
#[derive(Default)]
pub(super) struct Draft {
    /// 0 between boards.
    pub size: usize,
    pub ranks: Vec<u8>,
    /// Its error has been reported, and the rest of it is only counted. This stays set until the
    /// next board begins.
    pub is_bad: bool,
}

impl Draft {
    pub fn begin(&mut self, size: usize) {
        (self.size, self.is_bad) = (size, false);
        self.ranks.clear();
    }

    pub fn is_open(&self) -> bool {
        self.size > 0
    }

    /// The row that is being read, from 1.
    pub fn row(&self) -> usize {
        self.ranks.len() / self.size + 1
    }

    /// Reports the board's first fault.
    pub fn fail(&mut self, fault: Fault, output: &mut Output) {
        if !std::mem::replace(&mut self.is_bad, true) {
            output.bad_board(fault, Note::default());
        }
    }

    pub fn skip_row(&mut self) {
        self.resize(self.size, self.row());
    }

    /// Treats a bad board as one of `size`, of which `rows` rows have been read.
    pub fn resize(&mut self, size: usize, rows: usize) {
        // A row may be far too long to be a size, so its square is never allocated.
        self.size = if rows < size.min(2 * MAX_SIZE) {
            size
        } else {
            0
        };
        self.ranks.resize(rows * self.size, 0);
    }

    /// Advice for a size that no tile has followed, if it may be the last board's answer.
    pub fn doubt_size(&self, output: &Output) -> &'static str {
        let may_be_answer = self.ranks.is_empty() && self.size.is_power_of_two();
        if may_be_answer && output.records() > 0 {
            LABEL_IT
        } else {
            ""
        }
    }

    /// Fails the board, if one is open, for ending at `place`.
    pub fn cut_short(&mut self, place: impl FnOnce() -> Place, output: &mut Output) {
        if self.is_open() {
            let (size, found, advice) = (self.size, self.ranks.len(), self.doubt_size(output));
            let area = size * size;
            let cause = format!("size {size} needs {area} tiles, but it has {found}{advice}");
            self.fail(
                place().fault(format!("the board is cut short: {cause}")),
                output,
            );
            self.size = 0;
        }
    }
}

pub(super) struct Row<'a> {
    pub line: &'a Line<'a>,
    pub cells: &'a [Cell],
    pub notation: Notation,
    pub draft: &'a mut Draft,
    pub output: &'a mut Output,
}

impl Row<'_> {
    pub fn word(&self, cell: &Cell) -> &str {
        &self.line.text[cell.span.clone()]
    }

    pub fn fail(&mut self, cell: &Cell, cause: impl Into<String>) {
        let fault = self.line.place(cell.span.start).fault(cause);
        self.draft.fail(fault, self.output);
    }

    pub fn add_tile(&mut self, cell: &Cell) {
        let rank = cell.value.rank(self.notation);
        if rank.is_none() {
            self.fail(cell, cell.value.not_a_cell(self.word(cell), self.notation));
        }
        let Draft {
            size,
            ranks,
            is_bad,
        } = self.draft;
        ranks.push(rank.unwrap_or(0));
        if ranks.len() == *size * *size {
            if !*is_bad {
                self.output.board(*size, ranks, Note::default());
            }
            *size = 0;
        }
    }

    /// Fails the board on a line of the wrong length, and counts that line as one row.
    pub fn add_ragged(&mut self) {
        let (row, size, found) = (self.draft.row(), self.draft.size, self.cells.len());
        if let Some(word) = self.cells.iter().find(|cell| cell.value == Value::Word) {
            let cause = word.value.not_a_cell(self.word(word), self.notation);
            self.fail(word, format!("expected row {row} of {size}, but {cause}"));
        }
        let end = self.cells.last().map_or(0, |last| last.span.end);
        let offset = self.cells.get(size).map_or(end, |extra| extra.span.start);
        let cause = format!("row {row} should have {size} tiles, but has {found}");
        self.draft
            .fail(self.line.place(offset).fault(cause), self.output);
        self.draft.skip_row();
    }
}

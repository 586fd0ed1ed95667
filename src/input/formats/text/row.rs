//! A line of cells, and the board that it is added to.

use crate::input::lines::{Cell, Classifier, Line};
use crate::input::{Advice, Cause, Collector, InputError, Metadata, Place};
use crate::puzzle::{MAX_SIZE, Notation};

/// The board that is being read.
#[derive(Clone, Default)]
pub(super) struct PartialBoard {
    /// 0 between boards.
    pub size: usize,
    pub ranks: Vec<u8>,
    /// Its error has been reported, and the rest of it is only counted. This stays set until the
    /// next board begins.
    pub is_bad: bool,
    /// For an error in the first board of the source.
    pub hint_at_start: Option<Advice>,
}

impl PartialBoard {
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

    /// Reports the board's first error.
    pub fn fail(&mut self, error: InputError, collector: &mut Collector) {
        if !std::mem::replace(&mut self.is_bad, true) {
            let hint = self.hint_at_start.take_if(|_| collector.count() == 0);
            collector.bad_board(error.hint(hint), Metadata::default());
        }
    }

    pub fn skip_row(&mut self) {
        self.resize(self.size, self.row());
    }

    /// Treats a bad board as one of `size`, of which `rows` rows have been read.
    pub fn resize(&mut self, size: usize, rows: usize) {
        // A row may be far too long to be a size, so its square is never allocated.
        let has_more_rows = rows < size.min(2 * MAX_SIZE);
        self.size = if has_more_rows { size } else { 0 };
        self.ranks.resize(rows * self.size, 0);
    }

    /// The hint for a size that no tile has followed, if it may be the last board's answer.
    pub fn size_hint(&self, collector: &Collector) -> Option<Advice> {
        let may_be_answer = self.ranks.is_empty() && self.size.is_power_of_two();
        (may_be_answer && collector.count() > 0).then_some(Advice::LabelAnswer)
    }

    /// Fails the board, if one is open, for ending at `place`.
    pub fn cut_short(&mut self, place: impl FnOnce() -> Place, collector: &mut Collector) {
        if self.is_open() {
            let (size, found) = (self.size, self.ranks.len());
            let error = InputError::new(Cause::CutShort { size, found }).at(place());
            self.fail(error.hint(self.size_hint(collector)), collector);
            self.size = 0;
        }
    }
}

pub(super) struct Row<'a> {
    pub line: &'a Line<'a>,
    pub cells: &'a [Cell],
    notation: Notation,
    pub board: &'a mut PartialBoard,
    pub collector: &'a mut Collector,
}

impl<'a> Row<'a> {
    pub fn new(
        line: &'a Line<'a>,
        classifier: &'a Classifier,
        board: &'a mut PartialBoard,
        collector: &'a mut Collector,
    ) -> Self {
        Self {
            line,
            cells: &classifier.cells,
            notation: classifier.notation,
            board,
            collector,
        }
    }

    pub fn error(&self, cell: &Cell, cause: Cause) -> InputError {
        self.line.error(cell.span.start, cause)
    }

    pub fn fail(&mut self, error: InputError) {
        self.board.fail(error, self.collector);
    }

    pub fn add_tile(&mut self, cell: &Cell) {
        let rank = cell.value.rank(self.notation);
        if rank.is_none() {
            self.fail(self.line.not_a_cell(cell, self.notation));
        }
        let size = self.board.size;
        self.board.ranks.push(rank.unwrap_or(0));
        if self.board.ranks.len() == size * size {
            if let Some(doubt) = self.collector.doubt(&self.board.ranks) {
                self.fail(doubt.at(self.line.place(0)));
            } else if !self.board.is_bad {
                self.collector
                    .board(size, &self.board.ranks, Metadata::default());
            }
            self.board.size = 0;
        }
    }

    /// Fails the board on a line of the wrong length, and counts that line as one row.
    pub fn add_ragged(&mut self) {
        let (row, size, found) = (self.board.row(), self.board.size, self.cells.len());
        if let Some(word) = self.cells.iter().find(|cell| cell.is_word()) {
            let error = self.line.not_a_cell(word, self.notation);
            self.fail(error.wrap(|cause| Cause::NotARow { row, size, cause }));
        } else {
            let end = self.cells.last().map_or(0, |last| last.span.end);
            let at = self.cells.get(size).map_or(end, |extra| extra.span.start);
            self.fail(self.line.error(at, Cause::RowLength { row, size, found }));
        }
        self.board.skip_row();
    }
}

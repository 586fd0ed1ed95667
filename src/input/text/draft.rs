//! The board that is being read.

use super::line::{Cell, Line};
use crate::input::chunk::Note;
use crate::input::error::{Fault, Place};
use crate::input::number::Value;
use crate::input::output::Output;
use crate::puzzle::MAX_SIZE;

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

    pub fn add_tile(&mut self, line: &Line<'_>, cell: &Cell, output: &mut Output) {
        let rank = cell.value.rank().unwrap_or_else(|| {
            self.fail(
                line.fault(cell, cell.value.not_a_tile(line.word(cell))),
                output,
            );
            0
        });
        self.ranks.push(rank);
        if self.ranks.len() == self.size * self.size {
            if !self.is_bad {
                output.board(self.size, &self.ranks, Note::default());
            }
            self.size = 0;
        }
    }

    /// Fails the board on a line of the wrong length, and counts that line as one row.
    pub fn add_ragged_row(&mut self, line: &Line<'_>, cells: &[Cell], output: &mut Output) {
        let (row, size, found) = (self.row(), self.size, cells.len());
        let fault = match cells.iter().find(|cell| cell.value == Value::Word) {
            Some(word) => line.fault(
                word,
                format!(
                    "expected row {row} of {size}, but {}",
                    word.value.not_a_tile(line.word(word))
                ),
            ),
            None => {
                let offset = cells.get(size).map_or_else(
                    || cells.last().map_or(0, |last| last.span.end),
                    |extra| extra.span.start,
                );
                line.place(offset).fault(format!(
                    "row {row} should have {size} tiles, but has {found}"
                ))
            }
        };
        self.fail(fault, output);
        self.skip_row();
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

    /// Fails the board, if one is open, for ending at `place`.
    pub fn cut_short(&mut self, place: impl FnOnce() -> Place, output: &mut Output) {
        if self.is_open() {
            let (size, found) = (self.size, self.ranks.len());
            let cause = format!(
                "the board is cut short: size {size} needs {} tiles, but it has {found}",
                size * size
            );
            self.fail(place().fault(cause), output);
            self.size = 0;
        }
    }
}

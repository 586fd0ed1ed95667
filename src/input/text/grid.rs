//! Boards with no size line: the first row's length is the size.

use super::draft::Draft;
use super::line::{Cell, Line};
use crate::input::output::Output;
use crate::puzzle::MAX_SIZE;

/// What a spreadsheet's blank cells are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::input) enum Blanks {
    /// Empty cells of a board, all of them.
    Cells,
    /// A row of them between boards is a gap.
    GapRows,
    /// Those at either end of a row are a margin too.
    Margins,
}

pub(super) struct Grid {
    blanks: Blanks,
    /// Whether this board has a blank line after each row. A stray one means a missing row.
    is_spaced: Option<bool>,
    last_width: usize,
}

impl Grid {
    pub fn new(blanks: Blanks) -> Self {
        Self {
            blanks,
            is_spaced: None,
            last_width: 0,
        }
    }

    pub fn row(
        &mut self,
        line: &Line<'_>,
        mut cells: &[Cell],
        follows_gap: bool,
        draft: &mut Draft,
        output: &mut Output,
    ) {
        if self.blanks == Blanks::Margins {
            let margin = cells.iter().take_while(|cell| cell.is_blank()).count();
            let end = cells
                .iter()
                .rposition(|cell| !cell.is_blank())
                .map_or(margin, |last| last + 1);
            cells = &cells[margin..end];
        }
        if draft.is_open() && *self.is_spaced.get_or_insert(follows_gap) != follows_gap {
            draft.cut_short(|| line.place(0), output);
        }
        if !draft.is_open() {
            if self.blanks != Blanks::Cells && cells.iter().all(Cell::is_blank) {
                return;
            }
            draft.begin(cells.len());
            self.is_spaced = None;
            if cells.len() > MAX_SIZE {
                draft.fail(
                    line.fault(
                        &cells[MAX_SIZE],
                        format!(
                            "a row has at most {MAX_SIZE} tiles, but this has {}",
                            cells.len()
                        ),
                    ),
                    output,
                );
            }
        } else if draft.is_bad
            && draft.row() == 3
            && cells.len() == self.last_width
            && cells.len() > 2
        {
            // The second and third rows agree, so it was the first that was wrong.
            draft.size = cells.len();
            draft.ranks.resize(2 * cells.len(), 0);
        }
        self.last_width = cells.len();
        if cells.len() != draft.size {
            draft.add_ragged_row(line, cells, output);
        } else if draft.is_bad {
            draft.skip_row();
        } else {
            cells
                .iter()
                .for_each(|cell| draft.add_tile(line, cell, output));
        }
    }
}

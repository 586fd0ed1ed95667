//! Boards with no size line: the first row's length is the size.

use super::draft::Draft;
use super::line::{Cell, Line};
use crate::input::output::Output;
use crate::puzzle::MAX_SIZE;

/// What a spreadsheet's blank cells are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::input) enum Blanks {
    /// Every one is an empty cell of a board.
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
    /// The lengths of the first two rows, when they differ. The third row will tell which is right.
    disputed: Option<[usize; 2]>,
}

impl Grid {
    pub fn new(blanks: Blanks) -> Self {
        Self {
            blanks,
            is_spaced: None,
            disputed: None,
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
            let cause = format!(
                "blank lines split this grid of {} rows unevenly: is a row missing, or a blank line stray?",
                draft.size
            );
            draft.fail(line.place(0).fault(cause), output);
            draft.size = 0;
        }
        if let Some([first, second]) = self.disputed.take().filter(|_| draft.is_open()) {
            draft.resize(if cells.len() == second { second } else { first }, 2);
        }
        if !draft.is_open() {
            if self.blanks != Blanks::Cells && cells.iter().all(Cell::is_blank) {
                return;
            }
            self.begin(line, cells, draft, output);
        }
        if cells.len() != draft.size {
            let widths = (draft.row() == 2).then_some([draft.size, cells.len()]);
            draft.add_ragged_row(line, cells, output);
            self.disputed = widths.inspect(|_| draft.resize(MAX_SIZE, 2));
        } else if draft.is_bad {
            draft.skip_row();
        } else {
            cells
                .iter()
                .for_each(|cell| draft.add_tile(line, cell, output));
        }
    }

    fn begin(&mut self, line: &Line<'_>, cells: &[Cell], draft: &mut Draft, output: &mut Output) {
        draft.begin(cells.len());
        self.is_spaced = None;
        if let [lone] = cells {
            draft.fail(
                line.fault(
                    lone,
                    "a lone number among grids may be a size, an answer or a board: label it",
                ),
                output,
            );
        } else if let Some(extra) = cells.get(MAX_SIZE) {
            draft.fail(
                line.fault(
                    extra,
                    format!(
                        "a row has at most {MAX_SIZE} tiles, but this has {}",
                        cells.len()
                    ),
                ),
                output,
            );
        }
    }
}

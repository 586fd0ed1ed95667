//! Boards with no size line: the first row's length is the size.

use super::row::{Draft, LABEL_IT, Row};
use crate::input::cells::Cell;
use crate::input::grammar::Rows;
use crate::input::prose::Kind;
use crate::puzzle::{Batch, MAX_SIZE};

/// What a spreadsheet's blank cells are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::input) enum Blanks {
    /// Every one is an empty cell of a board.
    #[default]
    Cells,
    /// A row of them between boards is a gap.
    GapRows,
    /// Those at either end of a row are a margin too, and tabs are spaces.
    Margins,
}

#[derive(Default)]
pub(super) struct Grid {
    pub blanks: Blanks,
    /// Whether this board has a blank line after each row. A stray one means a missing row.
    pub is_spaced: Option<bool>,
    /// The lengths of the first two rows, when they differ. The third row will tell which is right.
    pub disputed: Option<[usize; 2]>,
    /// The rows of this board above its last plain rule.
    pub ruled: usize,
}

impl Grid {
    pub fn row(&mut self, row: &mut Row<'_>, follows_gap: bool) {
        let is_filled = |cell: &Cell| !cell.is_blank();
        if self.blanks == Blanks::Margins {
            let start = row.cells.iter().position(is_filled).unwrap_or(0);
            let end = row
                .cells
                .iter()
                .rposition(is_filled)
                .map_or(0, |last| last + 1);
            row.cells = &row.cells[start..end];
        }
        let (cells, size) = (row.cells, row.draft.size);
        if size > 0 && *self.is_spaced.get_or_insert(follows_gap) != follows_gap {
            let cause = format!(
                "blank lines split this grid of {size} rows unevenly: is a row missing, or a blank line stray?"
            );
            row.draft.fail(row.line.place(0).fault(cause), row.output);
            row.draft.size = 0;
        }
        if let Some([first, second]) = self.disputed.take().filter(|_| row.draft.is_open()) {
            row.draft
                .resize(if cells.len() == second { second } else { first }, 2);
        }
        if !row.draft.is_open() {
            if self.blanks != Blanks::Cells && !cells.iter().any(is_filled) {
                return;
            }
            row.draft.begin(cells.len());
            (self.is_spaced, self.ruled) = (None, 0);
            if let [lone] = cells {
                row.fail(
                    lone,
                    format!("a lone number among grids may be a size or a board{LABEL_IT}"),
                );
            } else if let Some(extra) = cells.get(MAX_SIZE) {
                let width = cells.len();
                row.fail(
                    extra,
                    format!("a row has at most {MAX_SIZE} tiles, but this has {width}"),
                );
            }
        }
        if cells.len() != row.draft.size {
            let widths = (row.draft.row() == 2).then_some([row.draft.size, cells.len()]);
            row.add_ragged();
            self.disputed = widths.inspect(|_| row.draft.resize(MAX_SIZE, 2));
        } else if row.draft.is_bad {
            row.draft.skip_row();
        } else {
            cells.iter().for_each(|cell| row.add_tile(cell));
        }
    }

    /// Whether a plain rule lies inside the board, as it may between equal bands of rows or under
    /// the first. Anywhere else it is the end of a board that lacks a row.
    pub fn take_rule(&mut self, draft: &Draft) -> bool {
        let rows = draft.row() - 1;
        let band = rows.saturating_sub(std::mem::replace(&mut self.ruled, rows));
        band == 0 || draft.size.is_multiple_of(band)
    }

    /// The boards that `rows` complete, if they go on from `draft` and have gaps only between boards.
    pub fn adopt(&mut self, rows: &Rows, last_line: Kind, draft: &mut Draft) -> Option<Batch> {
        let (size, begun) = (
            rows.width,
            if draft.is_open() { draft.row() - 1 } else { 0 },
        );
        let is_unbroken = last_line != Kind::Blank && self.is_spaced != Some(true);
        if begun > 0 && !(draft.size == size && !draft.is_bad && is_unbroken)
            || rows
                .gaps
                .iter()
                .any(|gap| !(begun + gap).is_multiple_of(size))
        {
            return None;
        }
        let ranks = [&draft.ranks[..begun * size], &rows.ranks].concat();
        let (whole, rest) = ranks.split_at(ranks.len() - ranks.len() % (size * size));
        draft.begin(if rest.is_empty() { 0 } else { size });
        draft.ranks.extend(rest);
        if begun == 0 || !whole.is_empty() {
            self.ruled = 0;
        }
        (self.is_spaced, self.disputed) = ((rest.len() > size).then_some(false), None);
        Some(Batch::from_ranks(size, whole.to_vec()))
    }
}

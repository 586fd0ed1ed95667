//! Boards that start with their size.
//!
//! Spacing is free, but a line may only end where a row does. That is what catches a short row,
//! which a reader of bare numbers would fill from the next board.

use super::row::{Draft, LABEL_IT, Row};
use crate::input::cells::Cell;
use crate::input::error::{Fault, Place};
use crate::puzzle::Notation;

#[derive(Default)]
pub(super) struct Judge {
    /// The next number is the count of boards.
    pub count_is_due: bool,
    /// Lines may end anywhere.
    pub ignores_lines: bool,
    /// The last size, or the count, if it had a line to itself.
    pub lone_size: Option<usize>,
    /// A lone number where a row was due: a short row, or the next board's size.
    pub maybe_size: Option<usize>,
    pub count: Option<(u64, Place)>,
}

impl Judge {
    /// `follows_row` tells that nothing stands between this line and the last row.
    pub fn row(&mut self, row: &mut Row<'_>, follows_row: bool) {
        // A spreadsheet pads every line to the widest.
        let last = row.cells.iter().rposition(|cell| !cell.is_blank());
        let width = last
            .map_or(0, |last| last + 1)
            .max(row.draft.size)
            .min(row.cells.len());
        row.cells = &row.cells[..width];
        if self.ignores_lines || width == 0 {
            return self.numbers(row);
        }
        match self.maybe_size.take() {
            Some(size) if size == width => self.begin(size, row.draft),
            Some(_) if row.draft.is_open() => row.draft.skip_row(),
            _ => {}
        }
        let size = row.draft.size;
        if size == 0 {
            self.first_line(row, follows_row);
        } else if width.is_multiple_of(size) && row.draft.ranks.len() + width <= size * size {
            self.numbers(row);
        } else if let [lone] = row.cells
            && lone.value.size().is_some()
        {
            let (number, advice) = (row.draft.row(), row.draft.doubt_size(row.output));
            let cause = format!("row {number} should have {size} tiles, but has 1");
            row.fail(lone, format!("{cause}: the board may be cut short{advice}"));
            self.maybe_size = lone.value.size();
        } else {
            row.add_ragged();
        }
    }

    pub fn begin(&mut self, size: usize, draft: &mut Draft) {
        draft.begin(size);
        self.lone_size = Some(size);
    }

    /// A line between boards: a size, or a size with tiles after it.
    fn first_line(&mut self, row: &mut Row<'_>, follows_row: bool) {
        let (cells, has_records) = (row.cells, row.output.records() > 0);
        // Once sizes stand alone, a longer line is a stray row. Only a count may precede whole boards.
        if let (Some(size), width @ 2..) = (self.lone_size, cells.len())
            && (has_records || width == size || !is_whole_boards(cells))
        {
            let mut cause = format!("expected a board's size, but found a row of {width}");
            if width == size && follows_row && has_records && !row.draft.is_bad {
                row.output.retract();
                cause = format!("size {size} needs {size} rows, but this is one more");
            }
            return row.fail(&cells[0], cause);
        }
        self.numbers(row);
        self.lone_size = (cells.len() == 1).then(|| cells[0].value.size().unwrap_or(0));
        self.end_line(row);
    }

    /// Takes sizes and tiles as they come.
    pub fn numbers(&mut self, row: &mut Row<'_>) {
        for cell in row.cells {
            if row.output.is_closed {
                return;
            } else if row.draft.is_open() {
                row.add_tile(cell);
            } else if std::mem::take(&mut self.count_is_due) {
                let place = row.line.place(cell.span.start);
                match cell.value.whole() {
                    Some(count) => self.count = Some((count, place)),
                    None => row
                        .output
                        .bad_source(place.fault("expected the number of boards")),
                }
            } else if let Some(size) = cell.value.size() {
                row.draft.begin(size);
            } else {
                let is_tile = cell.value.rank(Notation::Tiles).is_some();
                let advice = if is_tile && row.output.records() > 0 {
                    LABEL_IT
                } else {
                    ""
                };
                row.draft.begin(0);
                row.fail(cell, cell.value.not_a_size(row.word(cell)) + advice);
                // With no size and no line end to go by, the next board cannot be found.
                row.output.is_closed |= self.ignores_lines || row.cells.len() > 1;
            }
        }
    }

    /// A board that began on this line may only pause at the end of a row.
    pub fn end_line(
        &self,
        Row {
            line,
            draft,
            output,
            ..
        }: &mut Row<'_>,
    ) {
        if !self.ignores_lines && !draft.ranks.len().is_multiple_of(draft.size) {
            draft.cut_short(|| line.place(line.text.trim_end().len()), output);
        }
    }

    /// The fault, if the leading count is not the number of boards.
    pub fn miscount(&mut self, boards: u64) -> Option<Fault> {
        let (count, place) = self.count.take().filter(|(count, _)| *count != boards)?;
        Some(place.fault(format!(
            "this counts {count} boards, but the input has {boards}"
        )))
    }
}

pub(in crate::input) fn is_whole_boards(mut cells: &[Cell]) -> bool {
    while let Some(size) = cells.first().and_then(|first| first.value.size())
        && let Some(rest) = cells.get(1 + size * size..)
    {
        cells = rest;
    }
    cells.is_empty()
}

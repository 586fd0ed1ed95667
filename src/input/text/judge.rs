//! Boards that start with their size.
//!
//! Spacing is free, but a line may only end where a row does. That is what catches a short row,
//! which a reader of bare numbers would fill from the next board.

use super::draft::Draft;
use super::line::{Cell, Line};
use crate::input::error::{Fault, Place};
use crate::input::number::Value;
use crate::input::output::Output;

pub(super) struct Judge {
    /// The next number is the count of boards.
    count_is_due: bool,
    /// Lines may end anywhere.
    ignores_lines: bool,
    count: Option<(u64, Place)>,
    /// The last size, or the count, if it had a line to itself.
    pub lone_size: Option<usize>,
    /// A lone number where a row was due: a short row, or the next board's size.
    maybe_size: Option<usize>,
}

impl Judge {
    pub fn new(count_is_due: bool, ignores_lines: bool) -> Self {
        Self {
            count_is_due,
            ignores_lines,
            count: None,
            lone_size: None,
            maybe_size: None,
        }
    }

    pub fn is_settled(&self) -> bool {
        !self.count_is_due && self.maybe_size.is_none()
    }

    /// `follows_row` tells that nothing stands between this line and the last row.
    pub fn row(
        &mut self,
        line: &Line<'_>,
        mut cells: &[Cell],
        follows_row: bool,
        draft: &mut Draft,
        output: &mut Output,
    ) {
        // A spreadsheet pads every line to the widest.
        let filled = cells
            .iter()
            .rposition(|cell| !cell.is_blank())
            .map_or(0, |last| last + 1);
        cells = &cells[..filled.max(draft.size).min(cells.len())];
        if self.ignores_lines || cells.is_empty() {
            return self.numbers(line, cells, draft, output);
        }
        match self.maybe_size.take() {
            Some(size) if size == cells.len() => self.begin(size, draft),
            Some(_) if draft.is_open() => draft.skip_row(),
            _ => {}
        }
        if !draft.is_open() {
            self.first_line(line, cells, follows_row, draft, output);
        } else if cells.len().is_multiple_of(draft.size)
            && draft.ranks.len() + cells.len() <= draft.size * draft.size
        {
            self.numbers(line, cells, draft, output);
        } else if let [lone] = cells
            && let Some(size) = lone.value.size()
        {
            let cause = format!(
                "row {} should have {} tiles, but has 1: is the board cut short?",
                draft.row(),
                draft.size
            );
            draft.fail(line.fault(lone, cause), output);
            self.maybe_size = Some(size);
        } else {
            draft.add_ragged_row(line, cells, output);
        }
    }

    pub fn begin(&mut self, size: usize, draft: &mut Draft) {
        draft.begin(size);
        self.lone_size = Some(size);
    }

    /// A line between boards: a size, or a size with tiles after it.
    fn first_line(
        &mut self,
        line: &Line<'_>,
        cells: &[Cell],
        follows_row: bool,
        draft: &mut Draft,
        output: &mut Output,
    ) {
        // Once sizes stand alone, a longer line is a stray row. Only a count may precede whole boards.
        if let Some(size) = self.lone_size
            && cells.len() > 1
            && (output.records() > 0 || cells.len() == size || !is_whole_boards(cells))
        {
            let cause =
                if cells.len() == size && follows_row && !draft.is_bad && output.records() > 0 {
                    output.retract();
                    format!("size {size} needs {size} rows, but this is one more")
                } else {
                    format!(
                        "expected a board's size, but found a row of {}",
                        cells.len()
                    )
                };
            return draft.fail(line.fault(&cells[0], cause), output);
        }
        self.numbers(line, cells, draft, output);
        self.lone_size = (cells.len() == 1).then(|| cells[0].value.size().unwrap_or(0));
        self.end_line(line, draft, output);
    }

    /// Takes sizes and tiles as they come.
    pub fn numbers(
        &mut self,
        line: &Line<'_>,
        cells: &[Cell],
        draft: &mut Draft,
        output: &mut Output,
    ) {
        for cell in cells {
            if output.is_closed {
                return;
            } else if draft.is_open() {
                draft.add_tile(line, cell, output);
            } else if std::mem::take(&mut self.count_is_due) {
                match cell.value {
                    Value::Whole(count) => self.count = Some((count, line.place(cell.span.start))),
                    _ => output.bad_source(line.fault(cell, "expected the number of boards")),
                }
            } else if let Some(size) = cell.value.size() {
                draft.begin(size);
            } else {
                draft.begin(0);
                draft.fail(
                    line.fault(cell, cell.value.not_a_size(line.word(cell))),
                    output,
                );
                // With no size and no line end to go by, the next board cannot be found.
                output.is_closed |= self.ignores_lines || cells.len() > 1;
            }
        }
    }

    /// A board that began on this line may only pause at the end of a row.
    pub fn end_line(&self, line: &Line<'_>, draft: &mut Draft, output: &mut Output) {
        if draft.is_open() && !self.ignores_lines && !draft.ranks.len().is_multiple_of(draft.size) {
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

fn is_whole_boards(mut cells: &[Cell]) -> bool {
    while let Some(rest) = cells
        .first()
        .and_then(|first| cells.get(1 + first.value.size()?.pow(2)..))
    {
        cells = rest;
    }
    cells.is_empty()
}

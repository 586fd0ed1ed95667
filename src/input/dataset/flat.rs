//! One board a line, as NumPy and pandas write a table.

use super::columns::Columns;
use crate::input::cells::{self, Cell};
use crate::input::chunk::Note;
use crate::input::drawing::{Drawing, IS_DRAWN};
use crate::input::fast_path::are_cells;
use crate::input::grammar::Rows;
use crate::input::line::{Line, LineGrammar};
use crate::input::output::Output;
use crate::puzzle::Batch;

/// The boards of `rows`, if the general grammar would read every one as a board.
pub(in crate::input) fn boards(columns: &Columns, rows: Rows) -> Option<Batch> {
    let (count, order) = (columns.count, &columns.order);
    let mut ranks = Some(rows).filter(|rows| rows.width == count)?.ranks;
    // A header of bare numbers may come again, in their order or sorted as text.
    let starts = match columns.numbered_from {
        None => &[][..],
        Some(0) => &[[0, 1, 2, 3], [0, 1, 10, 11]],
        Some(_) => &[[1, 2, 3, 4], [1, 10, 11, 12]],
    };
    for start in starts {
        let start = start.map(|number| columns.dialect.notation.rank(number));
        let is_header = |row: &[u8]| {
            start
                .iter()
                .zip(row)
                .all(|(due, &rank)| due.is_none_or(|due| due == rank))
        };
        if ranks.chunks_exact(count).any(is_header) {
            return None;
        }
    }
    if !order.iter().copied().eq(0..count) {
        let mut cells = Vec::with_capacity(ranks.len());
        for row in ranks.chunks_exact(count) {
            cells.extend(order.iter().map(|&column| row[column]));
        }
        ranks = cells;
    }
    are_cells(&ranks).then(|| Batch::from_ranks(columns.size, ranks))
}

pub(in crate::input) struct Flat {
    columns: Columns,
    cells: Vec<Cell>,
    ranks: Vec<u8>,
}

impl Flat {
    pub fn new(columns: Columns) -> Self {
        Self {
            columns,
            cells: Vec::new(),
            ranks: Vec::new(),
        }
    }

    /// Fills `ranks`, or says where and why it cannot.
    fn read_board(&mut self, text: &str) -> Result<(), (usize, String)> {
        let (count, found) = (self.columns.count, self.cells.len());
        let notation = self.columns.dialect.notation;
        if count == 0 {
            return Err((
                0,
                "the first board is too far from the start of the file".into(),
            ));
        } else if found != count {
            let offset = self
                .cells
                .get(count)
                .map_or(text.len(), |extra| extra.span.start);
            return Err((
                offset,
                format!("most lines have {count} columns, but this has {found}"),
            ));
        }
        self.ranks.clear();
        for &column in self.columns.order.iter() {
            let Cell { span, value } = &self.cells[column];
            let refusal = || (span.start, value.not_a_cell(&text[span.clone()], notation));
            self.ranks.push(value.rank(notation).ok_or_else(refusal)?);
        }
        Ok(())
    }

    /// Refuses prose that hides a board, or the header of a joined table whose columns differ.
    fn pass_over(&mut self, line: &Line<'_>, output: &mut Output) {
        let Columns { index, order, .. } = &self.columns;
        let notation = self.columns.dialect.notation;
        if !self.cells.is_empty() && Drawing::default().takes(line.text, notation) {
            output.bad_board(line.place(0).fault(IS_DRAWN), Note::default());
        } else if let Some(header) = self.columns.header(line.text, &mut self.cells)
            && header.has_numbered_columns()
            && self.cells.len() == self.columns.count
            && header.columns(*index, order.len()).as_deref() != Ok(order)
        {
            output.bad_source(line.place(0).fault(
                "this line may be a header with the cells in other columns: give each table a file of its own",
            ));
        }
    }
}

impl LineGrammar for Flat {
    fn line(&mut self, line: &Line<'_>, output: &mut Output) {
        cells::split(line.text, self.columns.dialect, &mut self.cells);
        let outcome =
            if self.cells.is_empty() || self.columns.is_header_or_prose(line.text, &self.cells) {
                return self.pass_over(line, output);
            } else if !self.cells.iter().all(Cell::is_blank) {
                self.read_board(line.text)
            } else if self.columns.has_blank_cells && self.cells.len() == self.columns.count {
                Err((
                    0,
                    "this may be an empty board or a gap: write a 0 in it, or delete it".into(),
                ))
            } else {
                return;
            };
        match outcome {
            Ok(()) => output.board(self.columns.size, &self.ranks, Note::default()),
            Err((offset, cause)) => {
                output.bad_board(line.place(offset).fault(cause), Note::default())
            }
        }
    }
}

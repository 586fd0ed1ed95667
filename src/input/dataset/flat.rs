//! One board a line, as NumPy and pandas write a table.

use std::collections::HashMap;

use crate::input::cells::{self, Cell, Dialect, count_from};
use crate::input::chunk::Note;
use crate::input::error::{Fault, Place};
use crate::input::fast_path::are_cells;
use crate::input::grammar::{Grammar, Rows};
use crate::input::line::{Line, LineGrammar, Lines};
use crate::input::number::Value;
use crate::input::options::Options;
use crate::input::output::Output;
use crate::input::prose::{is_marked, is_mostly_tiles};
use crate::puzzle::{Batch, MAX_SIZE, Notation};

/// What the first lines show about every line.
#[derive(Clone, Copy, Default)]
pub(in crate::input) struct Columns {
    dialect: Dialect,
    /// 1 if there is an index column.
    index: usize,
    /// All the columns, or 0 if no row has been seen.
    count: usize,
    size: usize,
    /// The header numbers its columns, from this number.
    numbered_from: Option<u64>,
    /// Empty cells are written as blanks, so a row of them may be a board.
    has_blank_cells: bool,
}

/// The size of a flat board in `width` columns.
pub(super) fn size_for(width: usize, size: Option<usize>) -> Result<usize, String> {
    match size.unwrap_or(width.isqrt()) {
        side if !(1..=MAX_SIZE).contains(&side) => {
            Err(format!("a board has 1 to {} cells", MAX_SIZE * MAX_SIZE))
        }
        side if side * side > width => Err(format!(
            "size {side} needs {} cells, but this has {width}",
            side * side
        )),
        side if side * side < width && size.is_none() => Err(format!(
            "{width} cells are no square: if other columns follow the board, pass its --size"
        )),
        side => Ok(side),
    }
}

impl Columns {
    pub fn find(
        sample: &[u8],
        is_whole: bool,
        options: Options,
        output: &mut Output,
    ) -> Result<Self, Fault> {
        let dialect = Dialect {
            notation: options.notation,
            tabbed: true,
            commented: false,
            has_text_columns: true,
        };
        let mut survey = Lines::new(Survey {
            columns: Self {
                dialect,
                ..Self::default()
            },
            ..Survey::default()
        });
        survey.feed(sample, is_whole, output);
        let Survey {
            mut columns,
            widths,
            first_row,
            filled,
            has_blank,
            has_zero,
            ..
        } = survey.grammar;
        // A bad first row must not spoil the others.
        let usual = widths.iter().max_by_key(|&(&width, &rows)| (rows, width));
        let (Some((&count, _)), Some(first_row)) = (usual, first_row) else {
            return Ok(columns);
        };
        let width = count - columns.index;
        // A delimiter may end each line, and a spreadsheet pads lines to the widest.
        let is_padded = filled <= columns.index + width.isqrt().pow(2);
        let size = options.size.or(is_padded.then(|| width.isqrt()));
        columns.size = size_for(width, size).map_err(|cause| first_row.clone().fault(cause))?;
        if columns.numbered_from.is_some() && count == 4 && options.notation == Notation::Exponents
        {
            return Err(first_row.fault(
                "the line above may be a header or a board: delete it, or put a header of names first",
            ));
        }
        Ok(Self {
            count,
            has_blank_cells: has_blank && !has_zero,
            ..columns
        })
    }

    pub fn notation(&self) -> Notation {
        self.dialect.notation
    }

    /// The boards of `rows`, if the general grammar would read every one as a board.
    pub fn boards(&self, rows: Rows) -> Option<Batch> {
        let (area, rows) = (
            self.size * self.size,
            Some(rows).filter(|rows| rows.width == self.count)?,
        );
        let mut ranks = rows.ranks;
        if self.count > area {
            let boards = ranks
                .chunks_exact(self.count)
                .map(|row| &row[self.index..][..area]);
            ranks = Vec::from_iter(boards).concat();
        }
        let header = self.numbered_from.map(|first| {
            let rank = |number| self.dialect.notation.rank(number).unwrap_or(u8::MAX);
            Vec::from_iter((first..).take(area.min(4)).map(rank))
        });
        let has_header = header.is_some_and(|header| {
            ranks
                .chunks_exact(area)
                .any(|board| board.starts_with(&header))
        });
        (are_cells(&ranks) && !has_header).then(|| Batch::from_ranks(self.size, ranks))
    }

    fn is_header_or_prose(&self, text: &str, cells: &[Cell]) -> bool {
        let is_word = |cell: &Cell| cell.value == Value::Word;
        let own = cells.get(self.index..).unwrap_or_default();
        if let Some(first) = self.numbered_from
            && is_numbering(first, own)
        {
            return true;
        }
        let is_all_words = cells.iter().all(|cell| is_word(cell) || cell.is_blank());
        let is_header = is_all_words && cells.len() > 1;
        own.iter().take(2).any(is_word)
            && !is_marked(text, cells)
            && (is_header
                || cells.len() != self.count
                    && !is_mostly_tiles(text, cells, self.dialect.notation, 2))
    }
}

/// Whether `cells` number their columns. Named ones may follow.
fn is_numbering(first: u64, cells: &[Cell]) -> bool {
    let numbers = cells
        .iter()
        .take_while(|cell| cell.value != Value::Word)
        .count();
    numbers >= 4 && count_from(first, &cells[..numbers])
}

#[derive(Default)]
struct Survey {
    columns: Columns,
    cells: Vec<Cell>,
    /// The number of rows of each width.
    widths: HashMap<usize, usize>,
    /// The columns up to the last in which some row has a value.
    filled: usize,
    /// The number of cells in the last line before the rows, if any.
    header: Option<usize>,
    first_row: Option<Place>,
    has_blank: bool,
    has_zero: bool,
}

impl LineGrammar for Survey {
    fn line(&mut self, line: &Line<'_>, _: &mut Output) {
        cells::split(line.text, self.columns.dialect, &mut self.cells);
        let cells = &self.cells[..];
        let Some(last) = cells.iter().rposition(|cell| !cell.is_blank()) else {
            return;
        };
        let is_prose = self.columns.is_header_or_prose(line.text, cells);
        if self.first_row.is_none() {
            let index = usize::from(cells[0].is_blank());
            let is_named = self.header == Some(cells.len());
            let numbered_from =
                (0..=1).find(|&first| !is_named && is_numbering(first, &cells[index..]));
            if is_prose || numbered_from.is_some() {
                (self.columns.index, self.columns.numbered_from) = (index, numbered_from);
                self.header = Some(cells.len());
                return;
            }
            self.first_row = Some(line.place(0));
        }
        if !is_prose && cells.len() > self.columns.index {
            *self.widths.entry(cells.len()).or_default() += 1;
            self.filled = self.filled.max(last + 1);
            let own = &cells[self.columns.index.min(last)..=last];
            self.has_blank |= own.iter().any(Cell::is_blank);
            self.has_zero |= own
                .iter()
                .any(|cell| !cell.is_blank() && cell.value == Value::Whole(0));
        }
    }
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
        let (
            Columns {
                index,
                count,
                size,
                dialect,
                ..
            },
            found,
        ) = (self.columns, self.cells.len());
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
        for cell in &self.cells[index..][..size * size] {
            let refusal = || {
                (
                    cell.span.start,
                    cell.value
                        .not_a_cell(&text[cell.span.clone()], dialect.notation),
                )
            };
            self.ranks
                .push(cell.value.rank(dialect.notation).ok_or_else(refusal)?);
        }
        Ok(())
    }
}

impl LineGrammar for Flat {
    fn line(&mut self, line: &Line<'_>, output: &mut Output) {
        cells::split(line.text, self.columns.dialect, &mut self.cells);
        let outcome = if self.cells.iter().all(Cell::is_blank) {
            if !self.columns.has_blank_cells || self.cells.len() != self.columns.count {
                return;
            }
            Err((
                0,
                "this may be an empty board or a gap: write a 0 in it, or delete it".into(),
            ))
        } else if self.columns.is_header_or_prose(line.text, &self.cells) {
            return;
        } else {
            self.read_board(line.text)
        };
        match outcome {
            Ok(()) => output.board(self.columns.size, &self.ranks, Note::default()),
            Err((offset, cause)) => {
                output.bad_board(line.place(offset).fault(cause), Note::default())
            }
        }
    }
}

//! What the first lines of a table show about all of them.

use std::collections::HashMap;
use std::sync::Arc;

use super::header::Header;
use crate::input::cells::{self, Cell, Dialect};
use crate::input::error::{Fault, Place};
use crate::input::grammar::Grammar;
use crate::input::line::{Line, LineGrammar, Lines};
use crate::input::number::Value;
use crate::input::options::Options;
use crate::input::output::Output;
use crate::input::prose::{is_marked, is_mostly_tiles};
use crate::puzzle::{MAX_SIZE, Notation};

#[derive(Clone, Default)]
pub(in crate::input) struct Columns {
    pub dialect: Dialect,
    /// 1 if there is an index column.
    pub(super) index: usize,
    /// All the columns, or 0 if no row has been seen.
    pub(super) count: usize,
    pub(super) size: usize,
    /// The column of each cell, row by row.
    pub(super) order: Arc<[usize]>,
    /// The header's names are bare numbers, from this one.
    pub(super) numbered_from: Option<u64>,
    /// Empty cells are written as blanks, so a row of them may be a board.
    pub(super) has_blank_cells: bool,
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
            "{width} cells are no square: if there are other columns, pass the board's --size"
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
        let mut survey = Lines::new(Survey::default());
        survey.grammar.columns.dialect = Dialect {
            notation: options.notation,
            tabbed: true,
            commented: false,
            has_text_columns: true,
        };
        survey.feed(sample, is_whole, output);
        survey.grammar.conclude(options.size)
    }

    pub(super) fn is_header_or_prose(&self, text: &str, cells: &[Cell]) -> bool {
        let is_word = |cell: &Cell| cell.value == Value::Word;
        let own = cells.get(self.index..).unwrap_or_default();
        if let Some(first) = self.numbered_from
            && self.is_numbering(first, own)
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

    /// Whether `cells` number their columns, with perhaps some named ones among them.
    fn is_numbering(&self, first: u64, cells: &[Cell]) -> bool {
        let unnamed = cells.iter().filter(|cell| cell.value != Value::Word);
        let number = |cell: &Cell| cell.value.whole().filter(|_| !cell.is_blank());
        let Some(mut numbers) = unnamed.map(number).collect::<Option<Vec<_>>>() else {
            return false;
        };
        // In any other order, these may be a board's exponents.
        if numbers.len() > 4 && self.dialect.notation == Notation::Tiles
            || numbers.is_sorted_by_key(u64::to_string)
        {
            numbers.sort();
        }
        numbers.len() >= 4 && (first..).zip(numbers).all(|(due, number)| due == number)
    }

    /// The names in a line of prose or, as `numpy.savetxt` writes them, in a comment. It leaves
    /// them in `cells`.
    pub(super) fn header(&self, text: &str, cells: &mut Vec<Cell>) -> Option<Header> {
        let is_comment = cells.is_empty();
        if is_comment {
            let dialect = Dialect {
                commented: true,
                ..self.dialect
            };
            cells::split(text, dialect, cells);
        }
        let header = Header::new(text, cells);
        let count = |is: fn(&&Cell) -> bool| cells.iter().filter(is).count();
        let is_header = match is_comment {
            // A board may be commented out.
            true => header.usual_cells().is_some() && count(|name| name.value != Value::Word) <= 1,
            // A spreadsheet pads a title to the width of the rows.
            false => {
                header.has_numbered_columns() || 2 * count(|name| name.is_blank()) < cells.len()
            }
        };
        is_header.then_some(header)
    }
}

#[derive(Default)]
struct Survey {
    columns: Columns,
    cells: Vec<Cell>,
    /// The number of rows of each width.
    widths: HashMap<usize, usize>,
    /// The columns up to the last in which some row has a value.
    filled: usize,
    /// For each column, the rows in which it holds no cell.
    strays: Vec<usize>,
    /// The last line before the rows that may name their columns, and its width.
    header: Option<(Header, usize, Place)>,
    first_row: Option<Place>,
    has_blank: bool,
    has_zero: bool,
}

impl Survey {
    fn conclude(self, size: Option<usize>) -> Result<Columns, Fault> {
        // A bad first row must not spoil the others.
        let usual = self
            .widths
            .iter()
            .max_by_key(|&(&width, &rows)| (rows, width));
        let (Some((&count, &rows)), Some(first_row)) = (usual, &self.first_row) else {
            return Ok(Columns {
                count: 0,
                ..self.columns
            });
        };
        let (index, refuse) = (self.columns.index, |cause| first_row.clone().fault(cause));
        let header = self.header.as_ref();
        let header =
            header.filter(|(header, width, _)| *width == count || header.usual_cells().is_some());
        let side = |cells: usize| Some(cells.isqrt()).filter(|side| side * side == cells);
        let named = header.and_then(|(header, ..)| side(header.usual_cells()?));
        // A delimiter may end each line, and a spreadsheet pads lines to the widest.
        let width = count - index;
        let unpadded = (self.filled <= index + width.isqrt().pow(2)).then(|| width.isqrt());
        let size = size_for(width, size.or(named).or(unpadded)).map_err(refuse)?;
        let area = size * size;
        let order = match header {
            Some((header, width, place))
                if header.width > count || *width != count && self.filled > *width =>
            {
                return Err(place.clone().fault(format!(
                    "the header has {width} columns, but most lines have {count}: give every column a name"
                )));
            }
            Some((header, _, place)) => header
                .columns(index, area)
                .map_err(|cause| place.clone().fault(cause))?,
            None => Vec::from_iter(index..index + area),
        };
        // A turn or a score is seldom a tile, while a typo is rare.
        let later = self.strays.get(order[0] + 1..count).unwrap_or_default();
        let is_board = |strays: &[usize]| strays.iter().all(|&strays| strays == 0);
        let is_assumed = order[0] == index && named != Some(size);
        if is_assumed
            && let Some(stray) = order
                .iter()
                .find(|&&column| 8 * self.strays[column] >= rows)
            && later.windows(area).any(is_board)
        {
            return Err(refuse(format!(
                "column {} holds no cells, and nothing shows which columns do: \
                 add a header that names them c0 to c{}",
                stray + 1,
                area - 1
            )));
        }
        let are_exponents = self.columns.dialect.notation == Notation::Exponents;
        if self.columns.numbered_from.is_some() && count == 4 && are_exponents {
            return Err(refuse(
                "the line above may be a header or a board: delete it, or put a header of names first".into(),
            ));
        }
        Ok(Columns {
            count,
            size,
            order: order.into(),
            has_blank_cells: self.has_blank && !self.has_zero,
            ..self.columns
        })
    }

    /// Whether a line that no row has come before is a title or a header.
    fn take_heading(&mut self, line: &Line<'_>) -> bool {
        let (columns, cells) = (&mut self.columns, &mut self.cells);
        let is_comment = cells.is_empty();
        if !is_comment {
            let index = usize::from(cells[0].is_blank());
            let is_named = columns.count == cells.len();
            let numbered_from =
                (0..=1).find(|&first| !is_named && columns.is_numbering(first, &cells[index..]));
            if numbered_from.is_none() && !columns.is_header_or_prose(line.text, cells) {
                return false;
            }
            (columns.index, columns.numbered_from) = (index, numbered_from);
        }
        // A line of units or of notes may follow the names.
        let is_settled = |(old, ..): &(Header, _, _)| old.has_numbered_columns();
        if let Some(header) = columns.header(line.text, cells)
            && (header.has_numbered_columns() || !self.header.as_ref().is_some_and(is_settled))
        {
            (columns.count, columns.index) = (cells.len(), usize::from(cells[0].is_blank()));
            self.header = Some((header, cells.len(), line.place(0)));
        }
        true
    }
}

impl LineGrammar for Survey {
    fn line(&mut self, line: &Line<'_>, _: &mut Output) {
        cells::split(line.text, self.columns.dialect, &mut self.cells);
        let last = self.cells.iter().rposition(|cell| !cell.is_blank());
        let may_be_heading = self.first_row.is_none() && (last.is_some() || self.cells.is_empty());
        if may_be_heading && self.take_heading(line) {
            return;
        }
        let (Some(last), cells, columns) = (last, &self.cells[..], &self.columns) else {
            return;
        };
        self.first_row.get_or_insert_with(|| line.place(0));
        if columns.is_header_or_prose(line.text, cells) || cells.len() <= columns.index {
            return;
        }
        *self.widths.entry(cells.len()).or_default() += 1;
        self.filled = self.filled.max(last + 1);
        let own = &cells[columns.index.min(last)..=last];
        self.has_blank |= own.iter().any(Cell::is_blank);
        self.has_zero |= own
            .iter()
            .any(|cell| !cell.is_blank() && cell.value == Value::Whole(0));
        self.strays.resize(self.strays.len().max(cells.len()), 0);
        for (strays, cell) in self.strays.iter_mut().zip(cells) {
            *strays += usize::from(cell.value.rank(columns.dialect.notation).is_none());
        }
    }
}

//! What the first lines of numbers in some text look like, before any is read as a board.

use super::cells::{self, Cell, Dialect, count_from};
use super::dataset::header::Header;
use super::error::{Fault, Place};
use super::grammar::Grammar;
use super::json;
use super::line::{Line, LineGrammar, Lines};
use super::number::Value;
use super::output::Output;
use super::prose::{Kind, classify};
use super::text::is_whole_boards;

const FLAT_OR_GRID: &str = "each line here may be a whole board or one row of a larger one: \
    pass --input-format flat (with --size if other columns follow) or --input-format grid";
const ONE_BOARD: &str = "this line may be a whole board: pass --input-format flat, or \
    --input-format judge if it starts with a size";
const DIGITS: &str = "these lines may be rows with a digit for each cell: put spaces between the cells, \
    or pass --input-format judge or numbers if each line is one number";
const REORDERED: &str = "the header above shows that these are not just cells in their order: \
    pass --input-format flat if each line is a board, or else delete the header";
const NUMBERED: &str = "this may be the header that pandas writes: save with header=False and \
    index=False, or pass --input-format flat if each line is a board, or --input-format grid if these are cells";

#[derive(Default)]
pub(super) struct Sample {
    dialect: Dialect,
    cells: Vec<Cell>,
    /// A JSON or Python literal comes before any row.
    pub follows_literal: bool,
    /// Those that are not wholly blank.
    pub rows: usize,
    /// Those that hold whole boards, each after its size.
    pub judge_rows: usize,
    first: Vec<Cell>,
    first_place: Option<Place>,
    pub most_numbers: usize,
    pub has_zero: bool,
    pub has_blank: bool,
    /// Some row is blank in other columns than the first is.
    has_stray_blank: bool,
    /// The cells in the last line of prose, if no row has followed it.
    title_width: Option<usize>,
    /// That line, as names of columns.
    header: Option<Header>,
    /// A header shows that the first row is not a size and then cells.
    pub sized_doubt: Option<Fault>,
    follows_gap: bool,
    run: Run,
    doubt: Option<Fault>,
    digits: Digits,
    /// Some lines may be a board with nothing between its cells.
    pub digits_doubt: Option<Fault>,
}

/// Lines that are each one number, all of one length.
#[derive(Default)]
struct Digits {
    length: usize,
    rows: usize,
    has_leading_zero: bool,
    start: Option<Place>,
}

/// Rows of one width, with nothing between them that would set grids apart.
#[derive(Default)]
struct Run {
    width: usize,
    rows: usize,
    is_spaced: Option<bool>,
    has_header: bool,
    /// Some row's last number is not its largest, so that column holds no answers.
    ends_low: bool,
    start: Option<Place>,
}

impl Run {
    /// Whether these may as well be a table of boards.
    fn may_be_flat(&self) -> bool {
        let (side, is_long) = (self.width.isqrt(), self.rows > self.width);
        let extra = self.width - side * side;
        // Four columns are far more often 4×4 grids than 2×2 boards.
        side > 2
            && (extra == 0 && (is_long || self.has_header)
                || is_long && (self.has_header || extra == 1 && !self.ends_low))
    }
}

impl Sample {
    pub fn take(bytes: &[u8], is_whole: bool, dialect: Dialect, output: &mut Output) -> Self {
        let mut lines = Lines::new(Self {
            dialect: Dialect {
                tabbed: true,
                ..dialect
            },
            ..Self::default()
        });
        // A literal may spread its first brackets over several lines.
        let mut rest = bytes;
        while lines.grammar.rows == 0 && !rest.is_empty() {
            if json::literal_start(rest).is_some() {
                return Self {
                    follows_literal: true,
                    ..lines.grammar
                };
            }
            let end = memchr::memchr2(b'\n', b'\r', rest).map_or(rest.len(), |end| {
                end + 1 + usize::from(rest[end..].starts_with(b"\r\n"))
            });
            lines.feed(&rest[..end], end < rest.len() || is_whole, output);
            rest = &rest[end..];
        }
        lines.feed(rest, is_whole, output);
        lines.grammar
    }

    /// The cells in the first row.
    pub fn width(&self) -> usize {
        self.first.len()
    }

    pub fn first_place(&self) -> Place {
        self.first_place
            .clone()
            .unwrap_or_else(|| Place::new(1, 0, "", ""))
    }

    /// Whether the first row has only one number.
    pub fn starts_alone(&self) -> bool {
        filled(&self.first).count() <= 1
    }

    /// Whether the first row is a size, and then a row or a board of that size.
    pub fn starts_with_size(&self) -> bool {
        let size = filled(&self.first)
            .next()
            .and_then(|cell| cell.value.size());
        let widths = [self.width(), filled(&self.first).count()];
        size.is_some_and(|size| widths.contains(&(1 + size * size)) || widths.contains(&(1 + size)))
    }

    /// Why the first row may be a flat board, if it has the cells for one of 3×3 or more.
    pub fn flat_doubt(&self) -> Option<Fault> {
        let (side, notation) = (self.width().isqrt(), self.dialect.notation);
        let are_cells = self
            .first
            .iter()
            .all(|cell| cell.value.rank(notation).is_some());
        (side > 2 && side * side == self.width() && are_cells)
            .then(|| self.first_place().fault(ONE_BOARD))
    }

    pub fn has_aligned_blanks(&self) -> bool {
        !self.has_stray_blank
    }

    /// Why rows that read as grids may be a table instead, if they may.
    pub fn table_doubt(&self) -> Option<Fault> {
        let (width, rows) = (self.width(), self.rows);
        let are_grids = rows.is_multiple_of(width) && !rows.is_multiple_of(width + 1) && width <= 4;
        let is_numbered = count_from(0, &self.first) && !are_grids;
        is_numbered
            .then(|| self.first_place().fault(NUMBERED))
            .or(self.doubt.clone())
    }

    fn add_row(&mut self, line: &Line<'_>) {
        let cells = &self.cells[..];
        self.has_blank |= cells.iter().any(Cell::is_blank);
        let numbers = filled(cells).count();
        if numbers > 0 {
            if self.rows == 0 {
                (self.first, self.first_place) = (cells.to_vec(), Some(line.place(0)));
            }
            self.rows += 1;
            let end = cells
                .iter()
                .rposition(|cell| !cell.is_blank())
                .map_or(0, |last| last + 1);
            self.judge_rows += usize::from(is_whole_boards(&cells[..end]));
            self.most_numbers = self.most_numbers.max(numbers);
            self.has_zero |= filled(cells).any(|cell| cell.value == Value::Whole(0));
            self.has_stray_blank |= cells
                .iter()
                .zip(&self.first)
                .any(|(cell, first)| cell.is_blank() != first.is_blank());
        }
    }

    fn extend_digits(&mut self, line: &Line<'_>) {
        let word = match &self.cells[..] {
            [lone] => &line.text[lone.span.clone()],
            _ => "",
        };
        let digits = &mut self.digits;
        if word.len() < 2 || !word.bytes().all(|byte| byte.is_ascii_digit()) {
            digits.length = 0;
            return;
        } else if word.len() != digits.length {
            *digits = Digits {
                length: word.len(),
                start: Some(line.place(0)),
                ..Digits::default()
            };
        }
        digits.rows += 1;
        digits.has_leading_zero |= word.starts_with('0');
        // No size has three digits, so a source cannot start with such numbers.
        let is_suspect = digits.has_leading_zero || digits.length > 2 && digits.rows == self.rows;
        if is_suspect && digits.rows >= digits.length && self.digits_doubt.is_none() {
            self.digits_doubt = digits.start.clone().map(|start| start.fault(DIGITS));
        }
    }

    fn extend_run(&mut self, line: &Line<'_>) {
        let (cells, run, title) = (&self.cells[..], &mut self.run, self.title_width.take());
        let follows_gap = std::mem::take(&mut self.follows_gap);
        let is_padded =
            cells.last().is_some_and(Cell::is_blank) && [10, 17, 26].contains(&cells.len());
        let width = cells.len() - usize::from(is_padded);
        if title.is_some()
            || width != run.width
            || *run.is_spaced.get_or_insert(follows_gap) != follows_gap
        {
            let has_header = title == Some(cells.len());
            *run = Run {
                width,
                has_header,
                start: Some(line.place(0)),
                ..Run::default()
            };
        }
        run.rows += 1;
        let numbers = cells.iter().map(|cell| cell.value.whole());
        run.ends_low |= numbers.clone().next_back() != numbers.max();
        let header = self.header.take().filter(|_| title == Some(cells.len()));
        let denies = |start| {
            header
                .as_ref()
                .is_some_and(|header| header.denies_cells_from(start))
        };
        if self.rows == 1 && denies(1) {
            self.sized_doubt = Some(line.place(0).fault(REORDERED));
        }
        if cells[0].is_blank() && count_from(0, &cells[1..]) {
            self.doubt
                .get_or_insert_with(|| line.place(0).fault(NUMBERED));
        } else if denies(cells.iter().take_while(|cell| cell.is_blank()).count()) && denies(0) {
            self.doubt
                .get_or_insert_with(|| line.place(0).fault(REORDERED));
        } else if self.doubt.is_none() && run.may_be_flat() {
            self.doubt = run.start.clone().map(|start| start.fault(FLAT_OR_GRID));
        }
    }
}

fn filled(cells: &[Cell]) -> impl Iterator<Item = &Cell> {
    cells.iter().filter(|cell| !cell.is_blank())
}

impl LineGrammar for Sample {
    fn line(&mut self, line: &Line<'_>, _: &mut Output) {
        match classify(line.text, self.dialect, false, &mut self.cells) {
            Kind::Row { .. } if self.cells.iter().all(Cell::is_blank) => {
                (self.has_blank, self.run.width) = (true, 0);
            }
            Kind::Row { .. } => {
                self.add_row(line);
                self.extend_digits(line);
                self.extend_run(line);
            }
            Kind::Blank => self.follows_gap = true,
            Kind::Rule if self.title_width.is_none() => self.follows_gap = true,
            Kind::Aside
                if !self.run.rows.is_multiple_of(self.run.width) || self.title_width.is_some() => {}
            Kind::Aside => self.run.width = 0,
            Kind::Rule | Kind::Prose | Kind::Dashes => {
                self.header = Some(Header::new(line.text, &self.cells));
                (self.title_width, self.digits.length) = (Some(self.cells.len()), 0);
            }
        }
    }

    fn long_line(&mut self, line: &Line<'_>, _: &mut Output) {
        self.cells.clear();
        cells::split_words(line.text, line.text, &mut self.cells);
        self.add_row(line);
    }
}

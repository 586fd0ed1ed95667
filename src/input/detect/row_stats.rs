//! What the first rows of some text look like, before any is read as part of a board.

use super::Head;
use crate::input::cause::Doubt;
use crate::input::formats::json;
use crate::input::formats::text::is_whole_boards;
use crate::input::lines::{
    self, Cell, Classifier, Context, Kind, Line, count_from_zero, filled_range,
};
use crate::input::{Collector, InputError, Place};

/// Four columns are far more often 4×4 grids than 2×2 boards.
const FEWEST_FLAT_CELLS: usize = 9;

#[derive(Default)]
pub(super) struct RowStats {
    classifier: Classifier,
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
    pub has_stray_blank: bool,
    follows_title: bool,
    follows_gap: bool,
    run: Run,
    /// The first sign of a table.
    table_sign: Option<InputError>,
    digits: Digits,
    /// Some lines may be a board with nothing between its cells.
    pub digits_doubt: Option<InputError>,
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
    start: Option<Place>,
}

impl RowStats {
    pub fn of(Head { bytes, is_whole }: Head<'_>, mut classifier: Classifier) -> Self {
        classifier.splitter.tabs_end_cells = true;
        let mut stats = Self {
            classifier,
            ..Self::default()
        };
        let (mut rest, unused) = (bytes, &mut Collector::default());
        // A literal may spread its first brackets over several lines.
        while stats.rows == 0 && !rest.is_empty() {
            if json::literal_start(rest).is_some() {
                stats.follows_literal = true;
                return stats;
            }
            let end = memchr::memchr2(b'\n', b'\r', rest).map_or(rest.len(), |end| {
                end + 1 + usize::from(rest[end..].starts_with(b"\r\n"))
            });
            let is_last = end < rest.len() || is_whole;
            lines::for_each_piece(&rest[..end], is_last, unused, |line, _| stats.add(line));
            rest = &rest[end..];
        }
        lines::for_each_piece(rest, is_whole, unused, |line, _| stats.add(line));
        stats
    }

    /// The cells in the first row.
    pub fn width(&self) -> usize {
        self.first.len()
    }

    pub fn at_first_row(&self, doubt: Doubt) -> Option<InputError> {
        doubt_at(&self.first_place, doubt)
    }

    /// Whether the first row has only one number.
    pub fn starts_alone(&self) -> bool {
        filled(&self.first).count() <= 1
    }

    /// Whether the first row is a size, and then a row or a board of that size.
    pub fn starts_with_size(&self) -> bool {
        let size = filled(&self.first).map(|cell| cell.value.size()).next();
        let widths = [self.width(), filled(&self.first).count()];
        let fits =
            |size: usize| widths.contains(&(1 + size * size)) || widths.contains(&(1 + size));
        size.flatten().is_some_and(fits)
    }

    /// Whether the first row has the cells for a board of 3×3 or more.
    pub fn starts_with_flat_board(&self) -> bool {
        let side = self.width().isqrt();
        let is_cell = |cell: &Cell| cell.value.rank(self.classifier.notation).is_some();
        side > 2 && side * side == self.width() && self.first.iter().all(is_cell)
    }

    /// Why rows that read as grids may be a table instead, if they may.
    pub fn table_doubt(&self) -> Option<InputError> {
        let (width, rows) = (self.width(), self.rows);
        let are_grids = rows.is_multiple_of(width) && !rows.is_multiple_of(width + 1) && width <= 4;
        match count_from_zero(&self.first) && !are_grids {
            true => self.at_first_row(Doubt::PandasHeader),
            false => self.table_sign.clone(),
        }
    }

    fn add(&mut self, line: &Line<'_>) {
        if line.is_piece() {
            self.classifier.split_piece(line.text);
            return self.add_row(line);
        }
        let kind = self.classifier.classify(line.text, Context::BetweenBoards);
        let (cells, run) = (&self.classifier.cells, &mut self.run);
        match kind {
            Kind::Row if cells.iter().all(Cell::is_blank) => {
                (self.has_blank, run.width) = (true, 0)
            }
            Kind::Row => {
                self.add_row(line);
                self.extend_digits(line);
                self.extend_run(line);
            }
            Kind::Blank => self.follows_gap = true,
            Kind::Rule if !self.follows_title => self.follows_gap = true,
            Kind::Comment if !run.rows.is_multiple_of(run.width) || self.follows_title => {}
            Kind::Comment => run.width = 0,
            Kind::Rule | Kind::Dashes | Kind::Title | Kind::Drawing => {
                self.follows_title = true;
                self.digits.length = 0;
            }
        }
    }

    fn add_row(&mut self, line: &Line<'_>) {
        let cells = &self.classifier.cells;
        if cells.is_empty() {
            return;
        } else if self.rows == 0 {
            (self.first, self.first_place) = (cells.clone(), Some(line.place(0)));
        }
        self.rows += 1;
        self.judge_rows += usize::from(is_whole_boards(&cells[..filled_range(cells).end]));
        self.most_numbers = self.most_numbers.max(filled(cells).count());
        self.has_zero |= cells.iter().any(Cell::is_written_zero);
        self.has_blank |= cells.iter().any(Cell::is_blank);
        let mut columns = cells.iter().zip(&self.first);
        self.has_stray_blank |= columns.any(|(cell, first)| cell.is_blank() != first.is_blank());
    }

    fn extend_digits(&mut self, line: &Line<'_>) {
        let word = match &self.classifier.cells[..] {
            [lone] => lone.word(line.text),
            _ => "",
        };
        let digits = &mut self.digits;
        if word.len() < 2 || !word.bytes().all(|byte| byte.is_ascii_digit()) {
            digits.length = 0;
            return;
        } else if word.len() != digits.length {
            *digits = Digits::default();
            (digits.length, digits.start) = (word.len(), Some(line.place(0)));
        }
        digits.rows += 1;
        digits.has_leading_zero |= word.starts_with('0');
        // No size has three digits, so a source cannot start with such numbers.
        let is_suspect = digits.has_leading_zero || digits.length > 2 && digits.rows == self.rows;
        if is_suspect && digits.rows >= digits.length && self.digits_doubt.is_none() {
            self.digits_doubt = doubt_at(&digits.start, Doubt::DigitRows);
        }
    }

    fn extend_run(&mut self, line: &Line<'_>) {
        let (cells, run) = (&self.classifier.cells, &mut self.run);
        let follows_gap = std::mem::take(&mut self.follows_gap);
        // A delimiter may end each line of a table of 3×3, 4×4 or 5×5 boards.
        let is_padded =
            cells.last().is_some_and(Cell::is_blank) && [10, 17, 26].contains(&cells.len());
        let width = cells.len() - usize::from(is_padded);
        if std::mem::take(&mut self.follows_title)
            || width != run.width
            || *run.is_spaced.get_or_insert(follows_gap) != follows_gap
        {
            *run = Run::default();
            (run.width, run.start) = (width, Some(line.place(0)));
        }
        run.rows += 1;
        if self.table_sign.is_some() {
            return;
        }
        if cells[0].is_blank() && count_from_zero(&cells[1..]) {
            self.table_sign = Some(line.error(0, Doubt::PandasHeader));
        } else if run.width >= FEWEST_FLAT_CELLS && run.rows > run.width {
            self.table_sign = doubt_at(&run.start, Doubt::FlatOrGrid);
        }
    }
}

fn filled(cells: &[Cell]) -> impl Iterator<Item = &Cell> {
    cells.iter().filter(|cell| !cell.is_blank())
}

fn doubt_at(place: &Option<Place>, doubt: Doubt) -> Option<InputError> {
    Some(InputError::new(doubt).at(place.clone()?))
}

//! Tells an input's shape from its start, by reading that in every way that it could be meant.

use std::cmp::Reverse;

use super::chunk::Chunk;
use super::error::{Fault, InputError, Place};
use super::options::{Format, LONGEST_PROSE};
use super::output::Output;
use super::source::Source;
use super::text::{Blanks, Cell, Dialect, Kind, Layout, Text, UNICODE_LINE_ENDS, classify};
use super::{decode, json};
use crate::puzzle::MAX_SIZE;

/// The bytes that are tried. They must hold enough of a line to show that it is too long.
const SAMPLE: usize = 2 * LONGEST_PROSE;

pub(super) enum Syntax {
    Json,
    Text(Layout, Dialect),
}

pub(super) fn detect(
    format: Format,
    source: &Source,
    bytes: &[u8],
    is_last: bool,
) -> Result<Syntax, Fault> {
    let (sample, is_whole) = (
        &bytes[..bytes.len().min(SAMPLE)],
        is_last && bytes.len() <= SAMPLE,
    );
    let mut rows = SampleRows::find(sample, Dialect::default());
    if format == Format::Json || format == Format::Auto && rows.follow_literal {
        return Ok(Syntax::Json);
    }
    if rows.count == 0 {
        let commented = SampleRows::find(
            sample,
            Dialect {
                commented: true,
                tabbed: false,
            },
        );
        rows = if commented.count > 1 { commented } else { rows };
    }
    let mut attempts: Vec<_> = rows
        .readings(format)
        .into_iter()
        .map(|reading| Attempt::run(reading, source, sample, is_whole))
        .collect();
    let is_grid = |attempt: &Attempt| matches!(attempt.layout, Layout::Grid(_));
    if attempts.iter().all(|attempt| attempt.first_error.is_some()) {
        // The reading that explains most has the most useful errors. Ties go to the earliest.
        let is_square = rows.first.len() > 1 && rows.count.is_multiple_of(rows.first.len());
        attempts.sort_by_key(|attempt| {
            (
                attempt.layout == Layout::Numbers,
                is_square && !is_grid(attempt),
                Reverse(attempt.merit()),
            )
        });
        attempts.truncate(1);
    } else {
        attempts.retain(|attempt| attempt.first_error.is_none());
    }
    if rows.has_zero {
        // Where empty cells are written as 0, blank ones are not cells.
        let last_grid = attempts
            .iter()
            .rposition(|attempt| is_grid(attempt) && !attempt.dialect.tabbed);
        attempts.drain(..last_grid.unwrap_or(0));
    }
    let (chosen, others) = (&attempts[0], &attempts[1..]);
    let rival = others.iter().find(|other| {
        is_grid(chosen) && !other.dialect.tabbed && other.chunk.boards != chosen.chunk.boards
    });
    match rival.filter(|_| format == Format::Auto) {
        None => Ok(Syntax::Text(chosen.layout, chosen.dialect)),
        Some(rival) if is_grid(rival) => Err(rows.first_place.fault(
            "blank cells here may be empty cells of a board or gaps between boards: \
             write empty cells as 0, or pass --input-format grid to read them all as cells",
        )),
        Some(_) => Err(rows.first_place.fault(
            "this may be a grid's first row or start with a board's size: pass --input-format grid or --input-format judge",
        )),
    }
}

/// The lines of numbers in the sample.
struct SampleRows {
    dialect: Dialect,
    /// A JSON or Python literal comes before any of them.
    follow_literal: bool,
    count: usize,
    first: Vec<Cell>,
    first_place: Place,
    widest: usize,
    has_zero: bool,
    has_blank: bool,
    has_tab: bool,
}

impl SampleRows {
    fn find(sample: &[u8], dialect: Dialect) -> Self {
        let first_place = Place::new(1, 0, "", "");
        let mut rows = Self {
            dialect,
            follow_literal: false,
            count: 0,
            first: Vec::new(),
            first_place,
            widest: 0,
            has_zero: false,
            has_blank: false,
            has_tab: false,
        };
        let (mut cells, mut start, mut number) = (Vec::new(), 0, 1);
        for bytes in sample.split_inclusive(|&byte| byte == b'\n' || byte == b'\r') {
            if rows.count == 0
                && json::literal_start(
                    sample[start..]
                        .strip_prefix("\u{feff}".as_bytes())
                        .unwrap_or(&sample[start..]),
                )
                .is_some()
            {
                rows.follow_literal = true;
                break;
            }
            for text in decode::text(bytes)
                .trim_end_matches(['\n', '\r'])
                .split(UNICODE_LINE_ENDS)
            {
                if let Kind::Row { .. } = classify(text, dialect, false, &mut cells) {
                    rows.add(&cells, text, number);
                }
            }
            start += bytes.len();
            number += u64::from(bytes.ends_with(b"\n"));
        }
        rows
    }

    fn add(&mut self, cells: &[Cell], text: &str, number: u64) {
        if self.first.iter().all(Cell::is_blank) {
            (self.first, self.first_place) = (cells.to_vec(), Place::new(number, 0, "", text));
        }
        self.count += 1;
        self.widest = self.widest.max(cells.len());
        self.has_blank |= cells.iter().any(Cell::is_blank);
        self.has_zero |= cells
            .iter()
            .any(|cell| !cell.is_blank() && cell.value.rank() == Some(0));
        self.has_tab |= text.contains('\t');
    }

    /// The readings worth trying, the likeliest first.
    fn readings(&self, format: Format) -> Vec<(Layout, Dialect)> {
        let width = self.first.len();
        let is_auto = format == Format::Auto;
        let mut layouts = Vec::new();
        if format == Format::Grid || is_auto && width > 1 {
            let kinds = [Blanks::Cells, Blanks::GapRows, Blanks::Margins];
            layouts.extend(
                kinds[..if self.has_blank { 3 } else { 1 }]
                    .iter()
                    .map(|&blanks| Layout::Grid(blanks)),
            );
        }
        let starts_alone = self.first.iter().skip(1).all(Cell::is_blank);
        // Otherwise a broken grid of 2s would pass for several 2×2 boards to a line.
        let is_one_long_line = self.count == 1 || width > MAX_SIZE;
        let size = self.first.first().and_then(|cell| cell.value.size());
        let starts_board = size.is_some_and(|size| width == 1 + size * size || width == 1 + size);
        if format == Format::Judge || is_auto && (starts_alone || is_one_long_line || starts_board)
        {
            layouts.push(Layout::Judge);
        }
        if format == Format::Counted || is_auto && (starts_alone || is_one_long_line) {
            layouts.push(Layout::Counted);
        }
        if format == Format::Numbers || is_auto && self.widest == 1 {
            layouts.push(Layout::Numbers);
        }
        let mut readings: Vec<_> = layouts
            .into_iter()
            .map(|layout| (layout, self.dialect))
            .collect();
        if self.has_tab && (is_auto || format == Format::Grid) {
            readings.push((
                Layout::Grid(Blanks::Cells),
                Dialect {
                    tabbed: true,
                    ..self.dialect
                },
            ));
        }
        readings
    }
}

struct Attempt {
    layout: Layout,
    dialect: Dialect,
    chunk: Chunk,
    first_error: Option<InputError>,
}

impl Attempt {
    fn run(
        (layout, dialect): (Layout, Dialect),
        source: &Source,
        sample: &[u8],
        is_whole: bool,
    ) -> Self {
        let mut output = Output::new(source.clone(), true);
        Text::new(layout, dialect).feed(sample, is_whole, &mut output);
        output.release();
        let chunk = output.take_chunk();
        let first_error = chunk.records().find_map(|record| record.error().cloned());
        Self {
            layout,
            dialect,
            chunk,
            first_error,
        }
    }

    /// Higher is better: most cells in good boards, then fewest errors. Among equals, a count
    /// that is merely wrong is the simplest explanation.
    fn merit(&self) -> Option<(usize, Reverse<usize>, bool)> {
        let boards = &self.chunk.boards;
        let is_miscount = self
            .first_error
            .as_ref()
            .is_some_and(|error| error.board().is_none());
        (!boards.is_empty()).then(|| {
            (
                boards.view().cells(),
                Reverse(self.chunk.len - boards.len()),
                is_miscount,
            )
        })
    }
}

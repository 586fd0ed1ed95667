//! Tells how text is written from its start, by reading that in every way that it could be meant.

use std::cmp::Reverse;

use super::cells::Dialect;
use super::chunk::Chunk;
use super::dataset::columns::Columns;
use super::dataset::hex::Packing;
use super::error::{Fault, InputError};
use super::fast_path::FastPath;
use super::options::{Format, Options};
use super::output::Output;
use super::sample::Sample;
use super::source::Source;
use super::syntax::Syntax;
use super::text::{Blanks, Layout};
use crate::puzzle::MAX_SIZE;
use crate::simd::VectorLevel;

/// The start of a source.
#[derive(Clone, Copy)]
pub(super) struct Head<'a> {
    pub source: &'a Source,
    pub bytes: &'a [u8],
    pub is_whole: bool,
}

impl Head<'_> {
    fn output(self) -> Output {
        Output::new(self.source.clone(), true)
    }

    /// Its records, good and bad.
    pub fn read(self, syntax: &Syntax) -> Chunk {
        let mut output = self.output();
        syntax
            .grammar()
            .feed(self.bytes, self.is_whole, &mut output);
        output.release();
        output.take_chunk()
    }

    /// The commonest input needs no trial by the general grammar, which is far slower.
    fn is_plain_judge(self, syntax: &Syntax) -> bool {
        let tail = self.bytes.len().saturating_sub(12 << 10);
        let end = match self.is_whole {
            true => Some(self.bytes.len()),
            false => syntax.find_cut(&self.bytes[tail..]).map(|cut| tail + cut),
        };
        let fast = &mut FastPath::new(VectorLevel::best());
        // With a tab, a line may have blank cells. With a leading zero, it may be a row of digits.
        let is_padded = |at: usize| {
            let is_first = at == 0 || !self.bytes[at - 1].is_ascii_digit();
            is_first && self.bytes.get(at + 1).is_some_and(u8::is_ascii_digit)
        };
        end.filter(|_| !self.bytes.contains(&b'\t'))
            .filter(|_| !memchr::memchr_iter(b'0', self.bytes).any(is_padded))
            .and_then(|end| syntax.guess(&self.bytes[..end], self.source, fast))
            .is_some()
    }
}

/// The syntax, and advice to add to an error in the first board.
pub(super) fn detect(head: Head<'_>, options: Options) -> Result<(Syntax, &'static str), Fault> {
    let mut dialect = Dialect {
        notation: options.notation,
        ..Dialect::default()
    };
    let judge = Syntax::Text(Layout::Judge, dialect);
    let syntax = match (options.format, Packing::of(options.format)) {
        _ if options.strict => Syntax::Text(Layout::Strict, Dialect::default()),
        (_, Some(packing)) => Syntax::Hex(packing),
        (Format::Flat, _) => Syntax::Flat(Columns::find(
            head.bytes,
            head.is_whole,
            options,
            &mut head.output(),
        )?),
        (Format::Json, _) => Syntax::Json(options),
        (Format::Auto | Format::Judge, _) if head.is_plain_judge(&judge) => judge,
        (format, _) => {
            let take =
                |dialect| Sample::take(head.bytes, head.is_whole, dialect, &mut head.output());
            let mut sample = take(dialect);
            if format == Format::Auto && sample.follows_literal {
                return Ok((Syntax::Json(options), ""));
            } else if sample.rows == 0
                && let commented @ Sample { rows: 2.., .. } = take(Dialect {
                    commented: true,
                    ..dialect
                })
            {
                (sample, dialect.commented) = (commented, true);
            }
            let layout = choose_layout(head, format, dialect, &sample)?;
            let may_be_flat =
                format == Format::Auto && matches!(layout, Layout::Grid(_)) && sample.width() >= 9;
            let advice = "\nif each line is a board, pass --input-format flat, and its --size if other columns follow";
            return Ok((
                Syntax::Text(layout, dialect),
                if may_be_flat { advice } else { "" },
            ));
        }
    };
    Ok((syntax, ""))
}

fn choose_layout(
    head: Head<'_>,
    format: Format,
    dialect: Dialect,
    sample: &Sample,
) -> Result<Layout, Fault> {
    if let (Format::Auto, Some(doubt)) = (format, &sample.digits_doubt) {
        return Err(doubt.clone());
    }
    let layouts = match layouts(format, sample)[..] {
        [only] if format != Format::Auto => return Ok(only),
        ref layouts => layouts.to_vec(),
    };
    let attempt = |layout| Attempt::new(layout, head.read(&Syntax::Text(layout, dialect)));
    let mut attempts = Vec::from_iter(layouts.into_iter().map(attempt));
    if attempts.iter().all(|attempt| attempt.first_error.is_some()) {
        // The reading that explains most has the most useful errors. Ties go to the earliest.
        let is_square = sample.width() > 1 && sample.rows.is_multiple_of(sample.width());
        attempts.sort_by_key(|attempt| {
            (
                attempt.layout == Layout::Numbers,
                is_square && !attempt.is_grid(),
                Reverse(attempt.merit()),
            )
        });
        attempts.truncate(1);
    } else {
        attempts.retain(|attempt| attempt.first_error.is_none());
    }
    // Where empty cells are written 0, whole blank columns and the blanks after a size are padding.
    let pads = |attempt: &Attempt| match attempt.layout {
        Layout::Grid(blanks) => blanks == Blanks::Margins && sample.has_aligned_blanks(),
        _ => sample.starts_alone(),
    };
    let padded = attempts.iter().position(pads).filter(|_| sample.has_zero);
    let [chosen, others @ ..] = &attempts[padded.unwrap_or(0)..] else {
        unreachable!("every format has a layout");
    };
    if format != Format::Auto {
        return Ok(chosen.layout);
    } else if let Some(doubt) = chosen.size_doubt(sample) {
        return Err(doubt);
    } else if !chosen.is_grid() {
        return Ok(chosen.layout);
    }
    let doubt = match others
        .iter()
        .find(|other| other.chunk.boards != chosen.chunk.boards)
    {
        Some(rival) if rival.is_grid() => Some(
            "blank cells here may be empty cells of a board or gaps between boards: \
             write empty cells as 0, or pass --input-format grid to read them all as cells",
        ),
        Some(_) => Some(
            "this may be a grid's first row or start with a board's size: \
             pass --input-format grid or --input-format judge",
        ),
        None => None,
    };
    let fault = doubt.map(|cause| sample.first_place().fault(cause));
    fault
        .or_else(|| sample.table_doubt())
        .map_or(Ok(chosen.layout), Err)
}

/// The readings worth trying, the likeliest first.
fn layouts(format: Format, sample: &Sample) -> Vec<Layout> {
    let (is_auto, mut layouts) = (format == Format::Auto, Vec::new());
    if format == Format::Grid || is_auto && sample.width() > 1 {
        let kinds = [Blanks::Cells, Blanks::GapRows, Blanks::Margins];
        layouts.extend(
            kinds
                .map(Layout::Grid)
                .into_iter()
                .take(if sample.has_blank { 3 } else { 1 }),
        );
    }
    // Otherwise a broken grid of 2s would pass for several 2×2 boards to a line.
    let is_free = sample.starts_alone() || sample.rows == 1 || sample.width() > MAX_SIZE;
    if format == Format::Judge || is_auto && (is_free || sample.starts_with_size()) {
        layouts.push(Layout::Judge);
    }
    if format == Format::Counted || is_auto && is_free {
        layouts.push(Layout::Counted);
    }
    // A number that is alone among blank cells may be a whole row.
    let is_column = sample.most_numbers == 1 && (sample.has_zero || sample.has_aligned_blanks());
    if format == Format::Numbers || is_auto && is_column {
        layouts.push(Layout::Numbers);
    }
    layouts
}

struct Attempt {
    layout: Layout,
    chunk: Chunk,
    first_error: Option<InputError>,
}

impl Attempt {
    fn new(layout: Layout, chunk: Chunk) -> Self {
        let first_error = chunk.records().find_map(|record| record.error().cloned());
        Self {
            layout,
            chunk,
            first_error,
        }
    }

    fn is_grid(&self) -> bool {
        matches!(self.layout, Layout::Grid(_))
    }

    /// Why this reading may have taken a cell for a size, if it may. Where the first number shares
    /// its line, only the count of the others shows that it is a size.
    fn size_doubt(&self, sample: &Sample) -> Option<Fault> {
        if sample.starts_alone() || self.is_grid() && sample.rows > 1 {
            return None;
        } else if let Some(doubt) = sample.sized_doubt.as_ref().filter(|_| !self.is_grid()) {
            return Some(doubt.clone());
        } else if self.first_error.is_none() && sample.starts_with_size() && sample.rows > 1 {
            return None;
        }
        let is_unproved = !self.is_grid() && 2 * sample.judge_rows <= sample.rows;
        let error = self.first_error.as_ref().filter(|_| is_unproved);
        sample.flat_doubt().or(error.map(|error| {
            error.advising(
                "the first number was taken for a board's size: if it is a cell, \
                 pass --input-format flat or --input-format grid",
            )
        }))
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

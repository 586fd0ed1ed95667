//! Tells how text is written from its start, by reading that in every way that it could be meant.

mod row_stats;

use std::cmp::Reverse;

use super::cause::Doubt;
use super::formats::hex::Packing;
use super::formats::json::Json;
use super::formats::table;
use super::formats::text::{Blanks, Text};
use super::formats::{FastPath, LOOKAHEAD, Parser};
use super::lines::{Classifier, Splitter};
use super::{Advice, Collector, Format, InputError, Options, RecordList};
use crate::puzzle::MAX_SIZE;
use crate::simd::VectorLevel;
use row_stats::RowStats;

/// The start of a source.
#[derive(Clone, Copy)]
pub(super) struct Head<'a> {
    pub bytes: &'a [u8],
    pub is_whole: bool,
}

impl Head<'_> {
    /// The source's format, which is never `Auto`, and its parser.
    pub fn detect(self, options: &Options) -> Result<(Format, Box<dyn Parser>), InputError> {
        let (asked, is_auto) = (options.format, options.format == Format::Auto);
        let mut classifier = Classifier::new(Splitter::default(), options.notation);
        let judge = Text::new(Format::Judge, Blanks::Cells, classifier.clone());
        if options.strict {
            return Ok((Format::Judge, Box::new(Text::strict())));
        } else if let Some(packing) = Packing::of(asked) {
            return Ok((asked, Box::new(packing)));
        } else if (is_auto || asked == Format::Judge)
            && options.board.is_none()
            && self.is_plain(&judge)
        {
            return Ok((Format::Judge, Box::new(judge)));
        } else if (is_auto || asked == Format::Flat)
            && let Some(table) = table::find(self, options)?
        {
            return Ok((Format::Flat, Box::new(table)));
        }
        let is_json = matches!(asked, Format::Json | Format::Flat) || options.board.is_some();
        let stats = (!is_json).then(|| RowStats::of(self, classifier.clone()));
        let may_be_json = is_auto || asked == Format::Grid;
        let Some(mut stats) = stats.filter(|stats| !(may_be_json && stats.follows_literal)) else {
            return Ok((Format::Json, Box::new(Json::new(options))));
        };
        if stats.rows == 0 {
            let mut uncommenting = classifier.clone();
            uncommenting.splitter.strips_comment_marks = true;
            if let found @ RowStats { rows: 2.., .. } = RowStats::of(self, uncommenting.clone()) {
                (stats, classifier) = (found, uncommenting);
            }
        }
        let (format, blanks) = self.choose_reading(asked, &classifier, &stats)?;
        let mut text = Text::new(format, blanks, classifier);
        let is_square =
            self.is_whole && stats.rows == stats.width() && options.doubts_square(stats.rows);
        if format == Format::Grid && is_square && self.read(&text, false).metadata.is_empty() {
            return Err(stats
                .at_first_row(Doubt::FlatOrGrid)
                .expect("there are rows"));
        }
        if is_auto && format == Format::Grid && stats.width() >= 9 {
            text.hint_at_start(Advice::FlatOrGrid);
        }
        Ok((format, Box::new(text)))
    }

    /// Its records, good and bad.
    pub fn read(self, parser: &dyn Parser, doubts_notation: bool) -> RecordList {
        let (mut parser, mut collector) = (parser.clone_box(), Collector::new("", true, 0));
        collector.doubts_notation = doubts_notation;
        parser.parse(self.bytes, self.is_whole, &mut collector);
        collector.release();
        collector.take()
    }

    /// Whether the fast path reads it. The commonest input then needs no trials, which are far slower.
    fn is_plain(self, judge: &Text) -> bool {
        let tail = self.bytes.len().saturating_sub(LOOKAHEAD);
        let end = match self.is_whole {
            true => Some(self.bytes.len()),
            false => judge.find_cut(&self.bytes[tail..]).map(|cut| tail + cut),
        };
        let fast = &mut FastPath::new(VectorLevel::best());
        // With a tab, a line may have blank cells. With a leading zero, it may be a row of digits.
        let is_padded = |at: usize| {
            let is_first = at == 0 || !self.bytes[at - 1].is_ascii_digit();
            is_first && self.bytes.get(at + 1).is_some_and(u8::is_ascii_digit)
        };
        !self.bytes.contains(&b'\t')
            && !memchr::memchr_iter(b'0', self.bytes).any(is_padded)
            && end.is_some_and(|end| judge.speculate(&self.bytes[..end], fast).is_some())
    }

    /// Tries each likely reading of rows of text. Unless the format was `asked` for, it is an
    /// error if two are good and give different boards.
    fn choose_reading(
        self,
        asked: Format,
        classifier: &Classifier,
        stats: &RowStats,
    ) -> Result<(Format, Blanks), InputError> {
        let readings = likely_readings(asked, stats);
        match (asked, &readings[..], &stats.digits_doubt) {
            (Format::Auto, _, Some(doubt)) => return Err(doubt.clone()),
            (_, &[only], _) if asked != Format::Auto => return Ok(only),
            _ => {}
        }
        let trial = |(format, blanks)| Trial {
            format,
            blanks,
            records: self.read(&Text::new(format, blanks, classifier.clone()), false),
        };
        let trials = best_trials(readings.into_iter().map(trial).collect(), stats);
        let [chosen, others @ ..] = &trials[..] else {
            unreachable!("every format has a reading");
        };
        let doubt = (asked == Format::Auto).then(|| chosen.doubt(others, stats));
        let reading = (chosen.format, chosen.blanks);
        doubt.flatten().map_or(Ok(reading), Err)
    }
}

/// The readings worth trying, the likeliest first.
fn likely_readings(asked: Format, stats: &RowStats) -> Vec<(Format, Blanks)> {
    // Otherwise a broken grid of 2s would pass for several 2×2 boards to a line.
    let is_free = stats.starts_alone() || stats.rows == 1 || stats.width() > MAX_SIZE;
    // A number that is alone among blank cells may be a whole row.
    let is_column = stats.most_numbers == 1 && (stats.has_zero || !stats.has_stray_blank);
    let is_likely = |format| match format {
        _ if asked != Format::Auto => format == asked,
        Format::Grid => stats.width() > 1,
        Format::Judge => is_free || stats.starts_with_size(),
        Format::Counted => is_free,
        _ => is_column,
    };
    let mut readings = vec![
        (Format::Grid, Blanks::Cells),
        (Format::Grid, Blanks::GapRows),
        (Format::Grid, Blanks::Margins),
        (Format::Judge, Blanks::Cells),
        (Format::Counted, Blanks::Cells),
        (Format::Numbers, Blanks::Cells),
    ];
    readings.retain(|&(format, blanks)| {
        is_likely(format) && (blanks == Blanks::Cells || stats.has_blank)
    });
    readings
}

/// The trial to go by, and after it any others that are as good.
fn best_trials(mut trials: Vec<Trial>, stats: &RowStats) -> Vec<Trial> {
    if trials.iter().all(|trial| trial.first_error().is_some()) {
        // The reading that explains most has the most useful errors. Ties go to the earliest.
        let is_square = stats.width() > 1 && stats.rows.is_multiple_of(stats.width());
        trials.sort_by_key(|trial| {
            let is_unlikely = is_square && trial.format != Format::Grid;
            (
                trial.format == Format::Numbers,
                is_unlikely,
                Reverse(trial.merit()),
            )
        });
        trials.truncate(1);
    } else {
        trials.retain(|trial| trial.first_error().is_none());
    }
    // Where empty cells are written 0, whole blank columns and the blanks after a size are padding.
    let pads = |trial: &Trial| match trial.format {
        Format::Grid => trial.blanks == Blanks::Margins && !stats.has_stray_blank,
        _ => stats.starts_alone(),
    };
    let padded = trials.iter().position(pads).filter(|_| stats.has_zero);
    trials.split_off(padded.unwrap_or(0))
}

/// What one reading made of the head.
struct Trial {
    format: Format,
    blanks: Blanks,
    records: RecordList,
}

impl Trial {
    fn first_error(&self) -> Option<&InputError> {
        self.records.errors().next()
    }

    /// Higher is better: most cells in good boards, then fewest errors. Among equals, a count
    /// that is merely wrong is the simplest explanation.
    fn merit(&self) -> Option<(usize, Reverse<usize>, bool)> {
        let RecordList { boards, len, .. } = &self.records;
        let (cells, errors) = (boards.view().cells(), len - boards.len());
        let is_miscount = self.first_error().map(InputError::board) == Some(None);
        (!boards.is_empty()).then_some((cells, Reverse(errors), is_miscount))
    }

    /// Why this reading may not be the one that was meant, if it may not.
    fn doubt(&self, others: &[Self], stats: &RowStats) -> Option<InputError> {
        let size_doubt = self.size_doubt(stats);
        if size_doubt.is_some() || self.format != Format::Grid {
            return size_doubt;
        }
        let differs = |other: &&Self| other.records.boards != self.records.boards;
        match others.iter().find(differs).map(|other| other.format) {
            Some(Format::Grid) => stats.at_first_row(Doubt::BlanksOrGaps),
            Some(_) => stats.at_first_row(Doubt::SizeOrCell),
            None => stats.table_doubt(),
        }
    }

    /// Why this reading may have taken a cell for a size, if it may. Where the first number shares
    /// its line, only the count of the others shows that it is a size.
    fn size_doubt(&self, stats: &RowStats) -> Option<InputError> {
        let (has_sizes, error) = (self.format != Format::Grid, self.first_error());
        let is_settled = !has_sizes || error.is_none() && stats.starts_with_size();
        if stats.starts_alone() || is_settled && stats.rows > 1 {
            None
        } else if stats.starts_with_flat_board() {
            stats.at_first_row(Doubt::OneFlatBoard)
        } else {
            let is_unproved = has_sizes && 2 * stats.judge_rows <= stats.rows;
            let error = error.filter(|_| is_unproved)?.clone();
            Some(error.without_hints().hint(Advice::NoSizes))
        }
    }
}

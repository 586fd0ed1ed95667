//! Finds a table at the start of a source: its delimiter, its header and its first row.

use std::collections::{BTreeMap, BTreeSet};

use super::columns::{self, Words, has_board_data};
use super::{RowSplitter, TableParser};
use crate::input::cause::TableCause;
use crate::input::detect::Head;
use crate::input::formats::json;
use crate::input::lines::{Classifier, Context, Kind, Splitter, is_space};
use crate::input::records::{BoardColumns, Literal, Table};
use crate::input::{Cause, Format, InputError, Keep, Options, Position, Value};

/// Of two that part the first rows equally well, the earlier is taken.
const DELIMITERS: [u8; 5] = *b",\t;| ";
/// The rows that show what a table's columns hold.
const SAMPLE: usize = 100;

/// The table that `head` starts. Unless one was asked for, only a header can show that there is one.
pub(in crate::input) fn find(
    head: Head<'_>,
    options: &Options,
) -> Result<Option<TableParser>, InputError> {
    let is_asked = options.format == Format::Flat || options.board.is_some();
    let mut classifier = Classifier::new(Splitter::default(), options.notation);
    let mut splitters = DELIMITERS.map(|delimiter| (delimiter, RowSplitter::new(delimiter)));
    // A title that is padded to the width of the rows looks like a header that names no board.
    let (mut start, mut refusal) = (0, None);
    for line in head.bytes.split_inclusive(|byte| b"\n\r".contains(byte)) {
        let literal = json::literal_start(&head.bytes[start..]);
        let is_json = match (literal, &options.board) {
            // A board that is named is in an object or a table.
            (Some(at), Some(_)) => {
                head.bytes[start + at..]
                    .iter()
                    .find(|it| !b"[ \t\r\n".contains(it))
                    == Some(&b'{')
            }
            (Some(at), None) => !line[..at].contains(&b'\t'),
            (None, named) => is_asked && named.is_none() && json::is_flat_list(line),
        };
        if is_json {
            return refusal.map_or(Ok(None), Err);
        }
        let has_others = line.iter().any(|byte| DELIMITERS[..4].contains(byte));
        let tried = if line.trim_ascii().is_empty() {
            0
        } else {
            5 - usize::from(has_others)
        };
        for (delimiter, splitter) in &mut splitters[..tried] {
            let mut rows = sample(head, start, splitter);
            let Some(header) = rows.next().filter(|header| !header.is_empty()) else {
                continue;
            };
            let rows = || {
                rows.filter(|row| !row.is_rule())
                    .map(|row| row.words)
                    .collect()
            };
            match columns::by_header(&header.names(), rows, *delimiter, options) {
                Ok(None) => {}
                Ok(Some(board)) => {
                    return header.start_table(head, splitter, *delimiter, true, board, options);
                }
                Err(cause @ Cause::NoBoardField { .. }) => {
                    refusal = Some(header.error(head, cause))
                }
                Err(cause) => return Err(header.error(head, cause)),
            }
        }
        let kind = classifier.classify(&String::from_utf8_lossy(line), Context::BetweenBoards);
        if kind == Kind::Row && line.iter().any(u8::is_ascii_digit) || literal.is_some() {
            break;
        }
        start += line.len();
    }
    if !is_asked || refusal.is_some() {
        return refusal.map_or(Ok(None), Err);
    }
    let samples = splitters.iter_mut().map(|(_, splitter)| {
        let rows = sample(head, start, splitter);
        rows.map(|row| {
            row.words
                .iter()
                .filter(|&word| columns::is_data(word))
                .count()
        })
        .sum::<usize>()
    });
    let best = Vec::from_iter(samples)
        .into_iter()
        .enumerate()
        .rev()
        .max_by_key(|it| it.1);
    let (delimiter, splitter) = &mut splitters[best.map_or(0, |it| it.0)];
    by_rows(head, start, splitter, *delimiter, options)
}

/// The table whose header, if it has one, does not show the board. Its rows start at `latest` or before.
fn by_rows(
    head: Head<'_>,
    latest: usize,
    splitter: &mut RowSplitter,
    delimiter: u8,
    options: &Options,
) -> Result<Option<TableParser>, InputError> {
    let rows = Vec::from_iter(sample(head, 0, splitter).filter(|row| !row.is_empty()));
    let mut widths = BTreeMap::<usize, usize>::new();
    for row in rows.iter().filter(|row| has_board_data(&row.words)) {
        *widths.entry(row.words.len()).or_default() += 1;
    }
    // A bad first row must not spoil the others.
    let usual = widths.into_iter().max_by_key(|it| it.1).map(|it| it.0);
    let is_part = |row: &&Sampled<'_>| {
        let filled = row.words.iter().filter(|word| !word.is_empty()).count();
        let has_data = delimiter != b' ' && row.words.len() > 1 && has_board_data(&row.words);
        // A spreadsheet pads a title to the width of the rows.
        row.start >= latest || has_data || Some(row.words.len()) == usual && filled > 1
    };
    let (Some(first), Some(width)) = (rows.iter().find(is_part), usual) else {
        let cause = if head.is_whole {
            Cause::NoBoards
        } else {
            TableCause::LateStart.into()
        };
        return Err(InputError::new(cause));
    };
    let names = first.names();
    let is_header = !has_board_data(&names) && BTreeSet::from_iter(&names).len() == width;
    let body = rows
        .iter()
        .filter(|row| row.start >= first.start + usize::from(is_header));
    let body = Vec::from_iter(
        body.filter(|row| row.words.len() == width)
            .map(|row| &row.words),
    );
    let board = columns::by_place(is_header.then_some(&names), &body, options);
    let board = board.map_err(|cause| first.error(head, cause))?;
    let first = Sampled {
        words: vec![String::new(); width],
        ..*first
    };
    let first = if is_header {
        Sampled {
            words: names,
            ..first
        }
    } else {
        first
    };
    first.start_table(head, splitter, delimiter, is_header, board, options)
}

/// One of the first rows.
struct Sampled<'a> {
    start: usize,
    /// After its line end.
    end: usize,
    text: &'a [u8],
    words: Words,
}

fn sample<'a>(
    head: Head<'a>,
    mut end: usize,
    splitter: &mut RowSplitter,
) -> impl Iterator<Item = Sampled<'a>> {
    let next = move || {
        let rest = Some(&head.bytes[end..]).filter(|rest| !rest.is_empty())?;
        let (row, start) = (splitter.split(rest, head.is_whole)?, end);
        end += row.length;
        let (text, words) = (row.text, words(splitter, row.text));
        Some(Sampled {
            start,
            end,
            text,
            words,
        })
    };
    std::iter::from_fn(next)
        .filter(|row| !row.text.is_empty())
        .take(SAMPLE)
}

/// The text of each field of the `row` that was split last.
pub(super) fn words(splitter: &RowSplitter, row: &[u8]) -> Words {
    let word = |column| {
        Literal::Csv(&row[splitter.span(column)])
            .text()
            .trim_matches(is_space)
            .into()
    };
    (0..splitter.width()).map(word).collect()
}

impl Sampled<'_> {
    fn is_empty(&self) -> bool {
        self.words.iter().all(String::is_empty)
    }

    /// Markdown puts one under a header.
    fn is_rule(&self) -> bool {
        self.text.contains(&b'|') && self.text.iter().all(|byte| b"|-: ".contains(byte))
    }

    /// `numpy.savetxt` writes the names as a comment.
    fn names(&self) -> Words {
        let mut names = self.words.clone();
        let uncommented = names[0].strip_prefix('#').map(str::trim_start);
        match uncommented {
            Some("") if self.text.starts_with(b"# ") => drop(names.remove(0)),
            Some(name) if self.text.starts_with(b"# ") || name.starts_with(char::is_alphabetic) => {
                names[0] = name.into()
            }
            _ => {}
        }
        names
    }

    fn error(&self, head: Head<'_>, cause: Cause) -> InputError {
        InputError::new(cause).at(Position::default().place_after(head.bytes, self.start))
    }

    /// The parser for the table of which this is the header, or else the first row.
    fn start_table(
        &self,
        head: Head<'_>,
        splitter: &mut RowSplitter,
        delimiter: u8,
        is_header: bool,
        board: BoardColumns,
        options: &Options,
    ) -> Result<Option<TableParser>, InputError> {
        if is_header && options.keep == Keep::Fields && str::from_utf8(self.text).is_err() {
            return Err(self.error(head, Cause::Undecodable));
        }
        let after = if is_header { self.end } else { self.start };
        let rows = Vec::from_iter(sample(head, after, splitter));
        let preamble = rows
            .first()
            .filter(|row| row.is_rule())
            .map_or(after, |rule| rule.end);
        let holds = |is: fn(&String) -> bool| match &board {
            BoardColumns::Cells(columns) => {
                (rows.iter().filter(|row| !row.is_empty())).any(|row| {
                    columns
                        .iter()
                        .filter_map(|&column| row.words.get(column))
                        .any(is)
                })
            }
            BoardColumns::List(_) => false,
        };
        let has_blank_cells = holds(String::is_empty)
            && !holds(|word| Value::parse(word.as_bytes()) == Value::Whole(0));
        let table = Table {
            delimiter,
            line_end: if head.bytes[..self.end].ends_with(b"\r\n") {
                "\r\n"
            } else {
                "\n"
            },
            header: is_header.then(|| self.text.into()),
            names: match is_header {
                true => self.names(),
                false => (1..=self.words.len())
                    .map(|it| format!("column_{it}"))
                    .collect(),
            },
            board,
        };
        Ok(Some(TableParser::new(
            table,
            preamble,
            has_blank_cells,
            options,
        )))
    }
}

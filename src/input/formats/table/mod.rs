//! A table with a board in each row: CSV, TSV, or bare cells as NumPy writes them.
//!
//! Once the table has begun, every row that is not empty gives one board or one error.

mod columns;
mod find;
mod rows;
mod series;

use std::sync::Arc;

use super::fast_path::{Rows, are_cells};
use super::json::ListedBoard;
use super::{FastPath, Parser, Speculation};
use crate::input::cause::TableCause;
use crate::input::lines::is_space;
use crate::input::number::leading_digits;
use crate::input::options::LONGEST_RECORD;
use crate::input::records::{BoardColumns, Layout, Literal, Role, Table};
use crate::input::{
    Cause, Collector, Fault, InputError, Keep, Metadata, Options, RecordList, Value,
};
use crate::puzzle::Batch;
pub(super) use columns::size_for;
pub(in crate::input) use find::find;
use rows::Row;
pub(in crate::input) use rows::{RowSplitter, inside_quotes};

#[derive(Clone)]
pub(in crate::input) struct TableParser {
    table: Arc<Table>,
    options: Options,
    /// The bytes of titles and header that have yet to be passed over.
    preamble: usize,
    /// The columns that say something about the board, and that the reader wants.
    roles: Vec<(usize, Role)>,
    /// The table writes no 0, so a blank is an empty cell. Otherwise it is a missing one.
    has_blank_cells: bool,
    splitter: RowSplitter,
    board: ListedBoard,
}

impl TableParser {
    fn new(table: Table, preamble: usize, has_blank_cells: bool, options: &Options) -> Self {
        let role = |(column, name): (usize, &String)| {
            let role = Role::of(name.as_bytes()).filter(|&role| role != Role::Board)?;
            (role == Role::Depth || options.keep > Keep::Boards).then_some((column, role))
        };
        Self {
            roles: table.names.iter().enumerate().filter_map(role).collect(),
            splitter: RowSplitter::new(table.delimiter),
            table: Arc::new(table),
            options: options.clone(),
            preamble,
            has_blank_cells,
            board: ListedBoard::new(options.notation),
        }
    }

    /// `bytes` start with `row`, and may go on.
    fn row(&mut self, row: Row<'_>, bytes: &[u8], collector: &mut Collector) {
        let is_blank = |letter| {
            is_space(letter) || letter == '"' || letter == char::from(self.table.delimiter)
        };
        let is_empty = !row.text.iter().any(u8::is_ascii_alphanumeric)
            && String::from_utf8_lossy(row.text).chars().all(is_blank);
        let may_be_board = self.has_blank_cells && self.splitter.width() == self.table.names.len();
        // Tables that were joined repeat their header.
        if is_empty && !may_be_board || Some(row.text) == self.table.header.as_deref() {
            return;
        }
        let (mut metadata, keep) = (Metadata::default(), self.options.keep);
        let mut fault = match is_empty {
            true => Some((0, InputError::new(TableCause::BlankLine))),
            false => self.read_board(row, bytes).err(),
        };
        fault = fault.or_else(|| Some((0, collector.doubt(&self.board.ranks)?)));
        for &(column, role) in self.roles.iter().filter(|it| it.0 < self.splitter.width()) {
            let span = self.splitter.span(column);
            if let Err(cause) = metadata.note(
                role,
                Literal::Csv(&row.text[span.clone()]),
                span.clone(),
                keep,
            ) {
                fault.get_or_insert((span.start, InputError::new(cause)));
            }
        }
        if let Some(at) = metadata.undecodable(row.text, keep) {
            fault.get_or_insert((at, InputError::new(Cause::Undecodable)));
        }
        let outcome = match fault {
            None => Ok(&self.board.ranks[..]),
            Some((at, error)) => {
                let place = collector.position.place_after(row.text, at);
                if self.is_other_header(row) {
                    return collector
                        .bad_source(InputError::new(TableCause::SecondHeader).at(place));
                }
                Err(error.at(place))
            }
        };
        collector.record(row.text, outcome, metadata, keep);
    }

    /// Fills the ranks of `self.board`.
    fn read_board(&mut self, row: Row<'_>, bytes: &[u8]) -> Result<(), Fault> {
        let (usual, found) = (self.table.names.len(), self.splitter.width());
        if row.has_open_quote {
            let at = memchr::memrchr(b'"', row.text).unwrap_or(0);
            return Err((at, InputError::new(TableCause::OpenQuote)));
        } else if found != usual {
            let at = if found > usual {
                self.splitter.span(usual).start
            } else {
                row.text.len()
            };
            return Err((at, InputError::new(TableCause::RowWidth { usual, found })));
        }
        let columns = match &self.table.board {
            BoardColumns::Cells(columns) => columns,
            &BoardColumns::List(column) => {
                let span = self.splitter.span(column);
                let start = span.start + usize::from(row.text[span.clone()].starts_with(b"\""));
                let list = Literal::Csv(&row.text[span]).bytes();
                let in_row = |(at, error): Fault| (row.text.len().min(start + at), error);
                return self.board.read_text(&list).map_err(in_row);
            }
        };
        self.board.ranks.resize(columns.len(), 0);
        for (cell, &column) in columns.iter().enumerate() {
            let span = self.splitter.span(column);
            let number = leading_digits(&bytes[span.start..]).filter(|it| it.1 == span.len());
            self.board.ranks[cell] = match number.and_then(|it| self.options.notation.rank(it.0)) {
                Some(rank) => rank,
                None => self
                    .unusual_cell(&bytes[span.clone()])
                    .map_err(|error| (span.start, error))?,
            };
        }
        Ok(())
    }

    fn unusual_cell(&self, field: &[u8]) -> Result<u8, InputError> {
        let (text, notation) = (Literal::Csv(field).text(), self.options.notation);
        match text.trim_matches(is_space) {
            "" if self.has_blank_cells => Ok(0),
            "" => Err(InputError::new(TableCause::BlankCell)),
            word => {
                let value = Value::parse(word.as_bytes());
                value
                    .rank(notation)
                    .ok_or_else(|| value.not_a_cell(word, notation))
            }
        }
    }

    /// Whether a bad row starts another table, whose rows this one's columns would misread.
    fn is_other_header(&self, row: Row<'_>) -> bool {
        let names = find::words(&self.splitter, row.text);
        let is_board = |name: &String| Role::of(name.as_bytes()) == Some(Role::Board);
        !columns::has_board_data(&names)
            && (names.iter().any(is_board) || !series::of(&names).is_empty())
    }

    /// The boards of `rows`, if the general path would read every one as a board.
    fn boards(&self, rows: Rows, columns: &[usize]) -> Option<Batch> {
        let width = self.table.names.len();
        let mut ranks = Some(rows)
            .filter(|rows| rows.width == width && !rows.has_brackets)?
            .ranks;
        if !columns.iter().copied().eq(0..width) {
            let mut cells = Vec::with_capacity(ranks.len());
            for row in ranks.chunks_exact(width) {
                cells.extend(columns.iter().map(|&column| row[column]));
            }
            ranks = cells;
        }
        are_cells(&ranks).then(|| Batch::from_ranks(columns.len().isqrt(), ranks))
    }
}

impl Parser for TableParser {
    fn parse(&mut self, bytes: &[u8], is_last: bool, collector: &mut Collector) -> usize {
        let mut done = self.preamble.min(bytes.len());
        self.preamble -= done;
        collector.position.advance(&bytes[..done]);
        while done < bytes.len() && !collector.is_closed {
            let rest = &bytes[done..];
            let Some(row) = self.splitter.split(rest, is_last) else {
                if rest.len() >= LONGEST_RECORD {
                    let place = collector.position.place_in(rest, 0);
                    collector.bad_source(InputError::new(Cause::RecordTooLong).at(place));
                }
                break;
            };
            self.row(row, rest, collector);
            collector.position.lines += row.inner_lines;
            collector.position.end_line();
            done += row.length;
        }
        done
    }

    fn layout(&self) -> Layout {
        Layout::Table(Arc::clone(&self.table))
    }

    fn find_cut(&self, window: &[u8]) -> Option<usize> {
        rows::find_row(window, self.table.delimiter)
    }

    fn speculate(&self, bytes: &[u8], fast: &mut FastPath) -> Option<Speculation> {
        // A header of bare numbers could pass for a row.
        let has_header = |header: &Vec<u8>| memchr::memmem::find(bytes, header).is_some();
        if let BoardColumns::Cells(columns) = &self.table.board
            && self.roles.is_empty()
            && self.options.keep < Keep::Fields
            && let Some(rows) =
                fast.delimited_rows(bytes, self.table.delimiter, self.options.notation)
            && !self.table.header.as_ref().is_some_and(has_header)
            && let Some(boards) = self.boards(rows, columns)
        {
            return Speculation::of(RecordList::of(boards), bytes, fast.lines());
        }
        Speculation::by_general_path(
            Self {
                preamble: 0,
                ..self.clone()
            },
            bytes,
        )
    }

    fn accept(&mut self, content: super::Content, _: &Collector) -> Option<RecordList> {
        content.into_records().filter(|_| self.preamble == 0)
    }
}

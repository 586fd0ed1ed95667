//! A record's fields in order, for the writers that pass them on.

use std::borrow::Cow;
use std::ops::Range;

use super::{BoardColumns, Layout, Literal, Record, Role, Table};
use crate::input::formats::json::Cursor;
use crate::input::formats::table::RowSplitter;

pub(crate) struct Field<'a> {
    pub name: Cow<'a, str>,
    pub value: Literal<'a>,
    pub board: Option<BoardPart>,
}

#[derive(Clone)]
pub(crate) enum BoardPart {
    /// The cell with this place in the board, row by row.
    Cell(usize),
    /// The whole board, at this place in the value.
    List(Range<usize>),
}

/// Its buffers serve one record after another, of one source.
#[derive(Default)]
pub(crate) struct Fields<'a> {
    list: Vec<Field<'a>>,
    splitter: Option<RowSplitter>,
}

impl<'a> Fields<'a> {
    /// None unless `record` was read with [`Keep::Fields`](crate::input::Keep::Fields).
    pub fn of(&mut self, record: Record<'a>) -> &[Field<'a>] {
        self.list.clear();
        match (record.layout(), record.metadata) {
            (_, Some(metadata)) if metadata.text.is_empty() => {}
            (Layout::Table(table), Some(_)) => self.add_row(table, record),
            (Layout::Json, Some(metadata)) => self.add_json(record.text(), &metadata.board),
            _ => {}
        }
        &self.list
    }

    /// A short row is filled with blanks. The last field of a long one takes in the rest.
    fn add_row(&mut self, table: &'a Table, record: Record<'a>) {
        let row = record.text();
        let new = || RowSplitter::new(table.delimiter);
        let splitter = self.splitter.get_or_insert_with(new);
        splitter.split(row, true);
        for (column, name) in table.names.iter().enumerate() {
            let value = match table.names.len() {
                _ if column >= splitter.width() => &[],
                width if column + 1 == width && splitter.width() > width => {
                    &row[splitter.span(column).start..]
                }
                _ => &row[splitter.span(column)],
            };
            let is_list = table.board == BoardColumns::List(column);
            self.list.push(Field {
                name: name.into(),
                value: match value.is_empty() && Role::of(name.as_bytes()) == Some(Role::Moves) {
                    true => record.line_literal().unwrap_or(Literal::Csv(value)),
                    false => Literal::Csv(value),
                },
                board: is_list.then_some(BoardPart::List(0..value.len())),
            });
        }
        if let BoardColumns::Cells(columns) = &table.board {
            for (cell, &column) in columns.iter().enumerate() {
                self.list[column].board = Some(BoardPart::Cell(cell));
            }
        }
    }

    fn add_json(&mut self, bytes: &'a [u8], board: &Range<usize>) {
        let mut add = |name, value: Range<usize>| {
            let within = || board.start - value.start..board.end - value.start;
            let holds_board = !board.is_empty() && value.contains(&board.start);
            self.list.push(Field {
                name,
                board: holds_board.then(|| BoardPart::List(within())),
                value: Literal::Json(&bytes[value]),
            });
        };
        if *board == (0..bytes.len()) {
            return add("board".into(), board.clone());
        }
        // The record has been parsed once, so this cannot fail.
        let _ = Cursor { bytes, at: 0 }.fields(|cursor, name| {
            let start = cursor.at;
            match start == board.start {
                true => cursor.at = board.end,
                false => cursor.skip_value(0)?,
            }
            add(Literal::Json(name).text(), start..cursor.at);
            Ok(())
        });
    }
}

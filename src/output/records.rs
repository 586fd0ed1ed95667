//! Passes records on with all their fields, in their own format or in another.

use std::collections::VecDeque;

use super::{Datum, Encoder, Style, Syntax, json};
use crate::input::Record;
use crate::input::records::{BoardPart, Field, Fields, Layout, Literal, Role};
use crate::puzzle::Notation;

/// What becomes of each record's board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// It stays as it was written, and results follow.
    Append,
    /// It is the same board.
    Copy,
    /// It has been moved, so its depth, answer and line no longer hold.
    Move,
}

/// Why a record cannot be written.
#[derive(Debug)]
pub enum Misfit {
    /// The input has no format of records to keep.
    NoFields,
    /// It is in another format than the first record, or has another header.
    OtherLayout,
    /// It has a field with the name of a result.
    NameTaken(String),
    /// It has a field for which the first record gave the table no column.
    NoColumn(String),
}

/// How records are to be written.
#[derive(Clone)]
pub struct Plan {
    pub purpose: Purpose,
    /// If there is none, they keep their own.
    pub syntax: Option<Syntax>,
    pub for_terminal: bool,
    /// It goes before the name of each result.
    pub prefix: String,
    /// How the input writes its cells.
    pub notation: Notation,
}

pub struct RecordWriter {
    style: Style,
    purpose: Purpose,
    /// That of all the records, unless they are converted.
    own_layout: Option<Layout>,
    notation: Notation,
    /// A table's columns before the results.
    columns: Vec<String>,
    /// The names of the results.
    added: Vec<String>,
    pub header: Vec<u8>,
}

impl RecordWriter {
    /// A writer for records of `layout`, to each of which `results` adds some fields. A table takes
    /// its columns from the `first`, less its label if that `is_replaced`.
    pub fn new(
        plan: Plan,
        layout: &Layout,
        (first, is_replaced): (Option<Record<'_>>, bool),
        results: impl FnOnce(&mut Encoder<'_>),
    ) -> Result<Self, Misfit> {
        let (syntax, table) = match (plan.syntax, layout) {
            (Some(syntax), _) => (syntax, None),
            (None, Layout::Json) => (Syntax::Jsonl, None),
            (None, Layout::Table(table)) => {
                let (delimiter, line_end) = (table.delimiter, table.line_end);
                (
                    Syntax::Table {
                        delimiter,
                        line_end,
                    },
                    Some(table),
                )
            }
            (None, Layout::Boards | Layout::Unknown) => return Err(Misfit::NoFields),
        };
        let style = Style {
            syntax,
            for_terminal: plan.for_terminal,
            prefix: plan.prefix,
        };
        let mut writer = Self {
            added: style.names(results),
            style,
            purpose: plan.purpose,
            own_layout: plan.syntax.is_none().then(|| layout.clone()),
            notation: table.map_or(Notation::Tiles, |_| plan.notation),
            columns: Vec::new(),
            header: Vec::new(),
        };
        if syntax == Syntax::Jsonl {
            return Ok(writer);
        }
        let mut fields = Fields::default();
        let own = writer.kept(
            first.map_or(&[], |record| fields.of(record)),
            true,
            is_replaced,
        );
        writer.columns = own.map(|(name, _)| name.into()).collect();
        writer
            .columns
            .iter()
            .try_for_each(|name| writer.check_name(name))?;
        let mut out = writer.style.encoder();
        match table.map(|table| (&table.header, table.names.len())) {
            Some((None, _)) => return Ok(writer),
            Some((Some(header), width)) if width == writer.columns.len() && !plan.for_terminal => {
                out.copy(header)
            }
            _ => writer.columns.iter().for_each(|name| match layout {
                Layout::Table(_) => out.field("", Datum::Literal(Literal::Csv(name.as_bytes()))),
                _ => out.field("", Datum::Text(name)),
            }),
        }
        writer
            .added
            .iter()
            .for_each(|name| out.field("", Datum::Text(name)));
        out.end_row();
        writer.header = out.bytes;
        Ok(writer)
    }

    /// Fails unless records of `layout` can follow the first.
    pub fn check_layout(&self, layout: &Layout) -> Result<(), Misfit> {
        let fits = match (&self.own_layout, layout) {
            (None, _) | (_, Layout::Unknown) => true,
            (Some(Layout::Table(own)), Layout::Table(other)) => {
                (own.delimiter, &own.names, &own.board)
                    == (other.delimiter, &other.names, &other.board)
            }
            (Some(own), other) => own == other,
        };
        fits.then_some(()).ok_or(Misfit::OtherLayout)
    }

    /// The `record` of each of `items`, and then the results that `put` gives it. They are of one chunk.
    pub fn append<'a, T>(
        &self,
        items: impl IntoIterator<Item = T>,
        record: impl Fn(&T) -> Record<'a>,
        put: impl Fn(&mut Encoder<'_>, T),
    ) -> Result<Vec<u8>, Misfit> {
        let mut encoder = self.start();
        for item in items {
            encoder.record(Some(record(&item)), record(&item).ranks(), false)?;
            put(&mut encoder.out, item);
            encoder.out.end_row();
        }
        Ok(encoder.out.bytes)
    }

    pub fn start<'a>(&self) -> RecordEncoder<'_, 'a> {
        RecordEncoder {
            writer: self,
            out: self.style.encoder(),
            fields: Fields::default(),
            scratch: Vec::new(),
        }
    }

    /// The name of each field that is written, and the field unless it is a whole board that the
    /// record did not have in one.
    fn kept<'f, 'a>(
        &self,
        fields: &'f [Field<'a>],
        has_board: bool,
        is_replaced: bool,
    ) -> impl Iterator<Item = (&'f str, Option<&'f Field<'a>>)> + use<'f, 'a> {
        let is_json = self.style.syntax == Syntax::Jsonl;
        let joins_cells = match is_json {
            true => has_board,
            false => self.own_layout.is_none() && self.purpose != Purpose::Append,
        };
        let drops_label = is_replaced || self.purpose == Purpose::Move;
        let mut is_joined = false;
        let bare = (fields.is_empty() && has_board).then_some(("board", None));
        let own = fields.iter().filter_map(move |field| match field.board {
            Some(BoardPart::Cell(_)) if joins_cells => {
                (!std::mem::replace(&mut is_joined, true)).then_some(("board", None))
            }
            None if drops_label
                && matches!(
                    Role::of(field.name.as_bytes()),
                    Some(Role::Depth | Role::Answer | Role::Moves)
                ) =>
            {
                None
            }
            _ => Some((&*field.name, Some(field))),
        });
        own.chain(bare)
    }

    #[inline]
    fn check_name(&self, name: &str) -> Result<(), Misfit> {
        match self
            .added
            .iter()
            .any(|added| added.eq_ignore_ascii_case(name.trim_ascii()))
        {
            true => Err(Misfit::NameTaken(name.into())),
            false => Ok(()),
        }
    }
}

/// Writes the records of one chunk.
pub struct RecordEncoder<'w, 'a> {
    writer: &'w RecordWriter,
    /// After each record, the caller adds its results here and ends the row.
    pub out: Encoder<'w>,
    fields: Fields<'a>,
    scratch: Vec<u8>,
}

impl<'a> RecordEncoder<'_, 'a> {
    /// Starts a row with the fields of `record`, less its label if that `is_replaced`. `ranks` is its
    /// board as it now is, unless the record is bad.
    pub fn record(
        &mut self,
        record: Option<Record<'a>>,
        ranks: Option<&[u8]>,
        is_replaced: bool,
    ) -> Result<(), Misfit> {
        let (writer, out) = (self.writer, &mut self.out);
        let is_own_table = matches!(writer.own_layout, Some(Layout::Table(_)));
        if let (Some(record), Some(_)) = (record, ranks)
            && is_own_table
            && writer.purpose != Purpose::Move
            && !writer.style.for_terminal
        {
            out.copy(record.text());
            return Ok(());
        }
        let fields = record.map_or(&[][..], |record| self.fields.of(record));
        let mut put = |out: &mut Encoder<'_>, name: &str, field: Option<&Field<'_>>| {
            let is_rewritten = match field.map(|field| field.value) {
                Some(Literal::Csv(_)) if out.is_json() => true,
                _ => {
                    writer.purpose == Purpose::Move
                        || writer.purpose == Purpose::Copy && !is_own_table
                }
            };
            let ranks = ranks.filter(|_| is_rewritten || field.is_none());
            out.field(
                name,
                value(field, ranks, writer.notation, &mut self.scratch),
            );
        };
        let mut kept = writer.kept(fields, ranks.is_some(), is_replaced);
        if out.is_json() {
            return kept.try_for_each(|(name, field)| {
                // A record keeps any label of its own, and is then given none.
                if writer.purpose != Purpose::Copy {
                    writer.check_name(name)?;
                }
                put(out, name, field);
                Ok(())
            });
        }
        let mut unplaced = VecDeque::from_iter(kept);
        for column in &writer.columns {
            let found = unplaced.iter().position(|(name, _)| name == column);
            match found.and_then(|at| unplaced.remove(at)) {
                Some((name, field)) => put(out, name, field),
                None => out.field(column, Datum::Absent),
            }
        }
        unplaced
            .front()
            .map_or(Ok(()), |&(name, _)| Err(Misfit::NoColumn(name.into())))
    }
}

/// The value of `field`, with any part of the board taken from `ranks`. No field is the whole board.
#[inline]
fn value<'a>(
    field: Option<&Field<'a>>,
    ranks: Option<&[u8]>,
    notation: Notation,
    scratch: &'a mut Vec<u8>,
) -> Datum<'a> {
    scratch.clear();
    match (field, ranks) {
        (None, None) => Datum::Absent,
        (None, Some(ranks)) => {
            json::board(scratch, ranks, false, notation);
            Datum::Json(scratch)
        }
        (
            Some(Field {
                board: Some(BoardPart::Cell(cell)),
                ..
            }),
            Some(ranks),
        ) => Datum::Number(notation.number(ranks[*cell])),
        (
            Some(Field {
                board: Some(BoardPart::List(span)),
                value,
                ..
            }),
            Some(ranks),
        ) => {
            let (Literal::Json(text) | Literal::Csv(text)) = *value;
            let is_flat = text[span.clone()]
                .iter()
                .filter(|&&byte| byte == b'[')
                .count()
                == 1;
            scratch.extend(&text[..span.start]);
            json::board(scratch, ranks, is_flat, notation);
            scratch.extend(&text[span.end..]);
            match span.len() == text.len() {
                true => Datum::Json(scratch),
                false => Datum::Literal(Literal::Json(scratch)),
            }
        }
        (Some(field), _) => Datum::Literal(field.value),
    }
}

//! Rows of named values, as JSON Lines or as a table.

use std::borrow::Cow;

use super::json;
use crate::escape::{spreadsheet_text, terminal_text};
use crate::input::records::Literal;
use crate::puzzle::Line;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Jsonl,
    Table {
        delimiter: u8,
        line_end: &'static str,
    },
}

impl Syntax {
    pub const CSV: Self = Self::Table {
        delimiter: b',',
        line_end: "\n",
    };
}

#[derive(Clone, Copy, Default)]
pub enum Datum<'a> {
    /// JSON leaves the field out, and a table leaves it blank.
    #[default]
    Absent,
    Null,
    Number(u64),
    Flag(bool),
    /// Text that came from no table, so a table guards it against running as a formula.
    Text(&'a str),
    Line(&'a Line),
    /// A value from the input.
    Literal(Literal<'a>),
    /// JSON that is compact and harmless.
    Json(&'a [u8]),
}

/// How rows are written.
#[derive(Clone)]
pub struct Style {
    pub syntax: Syntax,
    /// A table has its control codes escaped. JSON always has.
    pub for_terminal: bool,
    /// It goes before the name of each result.
    pub prefix: String,
}

impl Style {
    pub fn encoder(&self) -> Encoder<'_> {
        let mut quoting = csv_core::WriterBuilder::new();
        if let Syntax::Table { delimiter, .. } = self.syntax {
            quoting.delimiter(delimiter);
        }
        Encoder {
            style: self,
            quoting: quoting.build(),
            bytes: Vec::new(),
            is_in_row: false,
            names: None,
        }
    }

    /// A row for each of `items`, with the fields that `put` gives it.
    pub fn rows<T>(
        &self,
        items: impl IntoIterator<Item = T>,
        put: impl Fn(&mut Encoder<'_>, T),
    ) -> Vec<u8> {
        let mut out = self.encoder();
        for item in items {
            put(&mut out, item);
            out.end_row();
        }
        out.bytes
    }

    /// The names of the results that `row` puts. So one function gives both a header and its rows.
    pub fn names(&self, row: impl FnOnce(&mut Encoder<'_>)) -> Vec<String> {
        let mut encoder = self.encoder();
        encoder.names = Some(Vec::new());
        row(&mut encoder);
        encoder.names.unwrap_or_default()
    }

    /// What goes before the rows that `row` puts.
    pub fn header(&self, row: impl FnOnce(&mut Encoder<'_>)) -> Vec<u8> {
        let mut out = self.encoder();
        if self.syntax != Syntax::Jsonl {
            self.names(row)
                .iter()
                .for_each(|name| out.field("", Datum::Text(name)));
            out.end_row();
        }
        out.bytes
    }
}

pub struct Encoder<'a> {
    style: &'a Style,
    quoting: csv_core::Writer,
    pub bytes: Vec<u8>,
    is_in_row: bool,
    /// If there is this list, results only add their names to it.
    names: Option<Vec<String>>,
}

impl Encoder<'_> {
    pub fn is_json(&self) -> bool {
        self.style.syntax == Syntax::Jsonl
    }

    /// Adds one of tilemax's own results.
    #[inline]
    pub fn put(&mut self, name: &str, value: Datum<'_>) {
        let prefix = &self.style.prefix;
        match &mut self.names {
            Some(names) => names.push(format!("{prefix}{name}")),
            None if prefix.is_empty() || self.style.syntax != Syntax::Jsonl => {
                self.field(name, value)
            }
            None => self.field(&format!("{prefix}{name}"), value),
        }
    }

    /// Adds a value under just this name.
    #[inline]
    pub fn field(&mut self, name: &str, value: Datum<'_>) {
        match self.style.syntax {
            Syntax::Jsonl if matches!(value, Datum::Absent) => {}
            Syntax::Jsonl => {
                let is_in_row = std::mem::replace(&mut self.is_in_row, true);
                self.bytes.push(if is_in_row { b',' } else { b'{' });
                json::string(&mut self.bytes, name);
                self.bytes.push(b':');
                write_json(&mut self.bytes, value);
            }
            Syntax::Table { delimiter, .. } => {
                if std::mem::replace(&mut self.is_in_row, true) {
                    self.bytes.push(delimiter);
                }
                self.write_cell(value, delimiter);
            }
        }
    }

    /// Adds a result that is an object in JSON, and in a table a column for each of its `values`.
    pub fn put_group<const N: usize>(
        &mut self,
        name: &str,
        keys: [&str; N],
        columns: [&str; N],
        values: Option<[Datum<'_>; N]>,
    ) {
        if !self.is_json() {
            let values = values.unwrap_or([Datum::Absent; N]);
            return columns
                .into_iter()
                .zip(values)
                .for_each(|(name, value)| self.put(name, value));
        }
        let mut object = Vec::with_capacity(80);
        for (key, value) in keys.into_iter().zip(values.into_iter().flatten()) {
            object.push(if object.is_empty() { b'{' } else { b',' });
            json::string(&mut object, key);
            object.push(b':');
            write_json(&mut object, value);
        }
        object.push(b'}');
        self.put(name, values.map_or(Datum::Absent, |_| Datum::Json(&object)));
    }

    /// Starts a row with fields that are in its syntax already.
    #[inline]
    pub fn copy(&mut self, fields: &[u8]) {
        self.bytes.extend_from_slice(fields);
        self.is_in_row = true;
    }

    #[inline]
    pub fn end_row(&mut self) {
        let end = match self.style.syntax {
            Syntax::Jsonl if self.is_in_row => "}\n",
            Syntax::Jsonl => "{}\n",
            Syntax::Table { line_end, .. } => line_end,
        };
        self.bytes.extend_from_slice(end.as_bytes());
        self.is_in_row = false;
    }

    #[inline]
    fn write_cell(&mut self, value: Datum<'_>, delimiter: u8) {
        let start = self.bytes.len();
        match value {
            Datum::Absent | Datum::Null => {}
            Datum::Number(_) | Datum::Flag(_) => write_json(&mut self.bytes, value),
            Datum::Line(line) => self.bytes.extend(line.letters()),
            Datum::Text(text) => self.write_text(spreadsheet_text(text).as_bytes()),
            Datum::Json(json) => self.write_text(json),
            Datum::Literal(literal @ Literal::Csv(field)) => match literal.bytes() {
                // Quotes that it does not need may still tell a reader that it is text.
                text if text.len() < field.len() && !self.style.for_terminal => {
                    self.bytes.extend(field.trim_ascii())
                }
                text if delimiter == b' ' => self.write_text(text.trim_ascii()),
                text => self.write_text(&text),
            },
            Datum::Literal(literal) if literal.is_null() => {}
            Datum::Literal(literal @ Literal::Json([b'"' | b'\'', ..])) => {
                self.write_cell(Datum::Text(&literal.text()), delimiter);
            }
            Datum::Literal(literal) => {
                let mut compact = Vec::new();
                json::literal(&mut compact, literal);
                match compact[0] {
                    // It was a bare word, such as `-x`.
                    b'"' => self.write_cell(Datum::Text(&literal.text()), delimiter),
                    _ => self.write_text(&compact),
                }
            }
        }
        // Between spaces, a blank would leave no trace.
        if delimiter == b' ' && self.bytes.len() == start {
            self.bytes.extend(b"\"\"");
        }
    }

    fn write_text(&mut self, text: &[u8]) {
        let text = match self.style.for_terminal {
            true => Cow::Owned(
                terminal_text(&String::from_utf8_lossy(text))
                    .as_bytes()
                    .into(),
            ),
            false => Cow::Borrowed(text),
        };
        if !self.quoting.should_quote(&text) {
            return self.bytes.extend_from_slice(&text);
        }
        let start = self.bytes.len() + 1;
        self.bytes.resize(start + 2 * text.len() + 1, b'"');
        let (_, _, written) = csv_core::quote(&text, &mut self.bytes[start..], b'"', b'\\', true);
        self.bytes.truncate(start + written + 1);
    }
}

#[inline]
fn write_json(out: &mut Vec<u8>, value: Datum<'_>) {
    match value {
        Datum::Absent | Datum::Null => out.extend(b"null"),
        Datum::Number(number) => out.extend(itoa::Buffer::new().format(number).as_bytes()),
        Datum::Flag(flag) => out.extend(if flag { &b"true"[..] } else { b"false" }),
        Datum::Text(text) => json::string(out, text),
        Datum::Line(line) => {
            out.push(b'"');
            out.extend(line.letters());
            out.push(b'"');
        }
        Datum::Literal(literal) => json::literal(out, literal),
        Datum::Json(json) => out.extend_from_slice(json),
    }
}

//! The output formats of `solve`. Rows are made on the workers, a chunk at a time.

use std::borrow::Cow;
use std::sync::LazyLock;

use clap::ValueEnum;
use tilemax::input::{Chunk, Id, Record};
use tilemax::{Moves, Solution};

use crate::terminal::{is_control, printable};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// An answer a line
    Text,
    /// A JSON object a line
    Jsonl,
    /// The same fields, under a header
    Csv,
}

/// A board's answer, and its best line if that was asked for.
pub type Reply = (u64, Option<Moves>);

pub fn with_line(solution: &Solution) -> Reply {
    (solution.answer(), Some(solution.moves()))
}

/// `L`, or `-` for no move.
pub fn line_or_dash(moves: Moves) -> String {
    if moves.is_empty() {
        "-".into()
    } else {
        moves.to_string()
    }
}

pub struct Rows {
    pub format: Format,
    pub depth: u8,
    pub has_moves: bool,
    pub has_errors: bool,
    pub for_terminal: bool,
}

impl Rows {
    /// The header precedes all input, so it has an `id` column whether or not any board has one.
    pub fn header(&self) -> Option<String> {
        let moves = if self.has_moves { ",moves" } else { "" };
        let error = if self.has_errors { ",error" } else { "" };
        (self.format == Format::Csv)
            .then(|| format!("source,index,size,depth,answer{moves},id{error}\n"))
    }

    /// `replies` has one entry for each good board.
    pub fn of(&self, chunk: &Chunk, replies: impl Iterator<Item = Reply>) -> Vec<u8> {
        let mut replies = chunk.boards().sizes().zip(replies);
        let rows = chunk.records().map(|record| {
            (
                record,
                if record.error().is_none() {
                    replies.next()
                } else {
                    None
                },
            )
        });
        let mut out = Vec::with_capacity(8 * rows.len());
        match self.format {
            Format::Text => {
                rows.for_each(|(_, reply)| text_row(&mut out, reply.map(|reply| reply.1)))
            }
            Format::Jsonl => {
                let source = json_string(chunk.source().name());
                rows.for_each(|(record, reply)| self.json_row(&mut out, &source, record, reply));
            }
            Format::Csv => {
                let mut writer = csv::Writer::from_writer(&mut out);
                let source = self.csv_text(chunk.source().name());
                rows.for_each(|(record, reply)| self.csv_row(&mut writer, &source, record, reply));
            }
        }
        out
    }

    fn json_row(
        &self,
        out: &mut Vec<u8>,
        source: &str,
        record: Record<'_>,
        reply: Option<(usize, Reply)>,
    ) {
        let mut digits = itoa::Buffer::new();
        let mut field = |name: &str, value: &str| {
            [name, value]
                .iter()
                .for_each(|part| out.extend_from_slice(part.as_bytes()))
        };
        field("{\"source\":", source);
        field(",\"index\":", digits.format(record.index()));
        if let Some((size, (answer, moves))) = reply {
            field(",\"size\":", digits.format(size));
            field(",\"depth\":", digits.format(self.depth));
            field(",\"answer\":", digits.format(answer));
            moves.inspect(|moves| field(",\"moves\":", &format!("\"{moves}\"")));
        }
        match record.id() {
            Some(Id::Number(number)) => field(",\"id\":", number),
            Some(id) => field(",\"id\":", &json_string(&id.to_string())),
            None => {}
        }
        record
            .error()
            .inspect(|error| field(",\"error\":", &json_string(&error.to_string())));
        field("}", "\n");
    }

    fn csv_row(
        &self,
        writer: &mut csv::Writer<&mut Vec<u8>>,
        source: &str,
        record: Record<'_>,
        reply: Option<(usize, Reply)>,
    ) {
        let mut digits = itoa::Buffer::new();
        let mut field = |value: &str| writer.write_field(value).expect("a vector takes any write");
        field(source);
        for number in [
            Some(record.index()),
            reply.map(|reply| reply.0 as u64),
            reply.map(|_| self.depth.into()),
            reply.map(|reply| reply.1.0),
        ] {
            field(number.map_or("", |number| digits.format(number)));
        }
        if self.has_moves {
            field(
                &reply
                    .and_then(|reply| reply.1.1)
                    .unwrap_or_default()
                    .to_string(),
            );
        }
        match record.id() {
            Some(Id::Number(number)) => field(number),
            id => field(&self.csv_text(&id.map(Id::to_string).unwrap_or_default())),
        }
        if self.has_errors {
            field(&self.csv_text(&record.error().map(ToString::to_string).unwrap_or_default()));
        }
        writer
            .write_record(None::<&[u8]>)
            .expect("every row has the same fields");
    }

    /// A leading apostrophe keeps a spreadsheet from running text as a formula.
    fn csv_text<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let is_formula = text != "-"
            && (text.starts_with(['\t', '\r', '\n'])
                || text.trim_start().starts_with(['=', '+', '-', '@']));
        let text = if self.for_terminal {
            printable(text)
        } else {
            text.into()
        };
        if is_formula {
            format!("'{text}").into()
        } else {
            text
        }
    }
}

/// 0 and each power of two that an answer can be, in decimal, and how many digits that is.
static DIGITS: LazyLock<[([u8; 16], usize); 42]> = LazyLock::new(|| {
    std::array::from_fn(|bits| {
        let (text, mut digits) = (((1u64 << bits) / 2).to_string(), [0; 16]);
        digits[..text.len()].copy_from_slice(text.as_bytes());
        (digits, text.len())
    })
});

#[inline(always)]
fn text_row(out: &mut Vec<u8>, reply: Option<Reply>) {
    let Some((answer, moves)) = reply else {
        return out.extend_from_slice(b"error\n");
    };
    // A copy of fixed length is one move, where one of the true length is a call.
    let (digits, length) = DIGITS[(u64::BITS - answer.leading_zeros()) as usize];
    out.extend_from_slice(&digits);
    out.truncate(out.len() - digits.len() + length);
    match moves {
        Some(moves) if moves.is_empty() => out.extend_from_slice(b" -"),
        Some(moves) => out.extend(
            [b' ']
                .into_iter()
                .chain(moves.iter().map(|direction| direction.letter() as u8)),
        ),
        None => {}
    }
    out.push(b'\n');
}

/// Escapes the control codes that JSON itself would let through.
pub fn json_string(text: &str) -> String {
    escape_controls(&serde_json::Value::from(text).to_string())
}

pub fn escape_controls(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for letter in json.chars() {
        if is_control(letter) {
            escaped += &format!("\\u{:04x}", u32::from(letter))
        } else {
            escaped.push(letter)
        }
    }
    escaped
}

//! A JSON object a line.

use tilemax::input::{Id, Record};

use super::Answered;
use crate::text::json_string;

pub(super) fn write_rows<'a>(
    out: &mut Vec<u8>,
    depth: u8,
    source: &str,
    rows: impl Iterator<Item = (Record<'a>, Option<Answered>)>,
) {
    let (source, mut digits) = (json_string(source), itoa::Buffer::new());
    let mut field = |name: &str, value: &str| {
        out.extend_from_slice(name.as_bytes());
        out.extend_from_slice(value.as_bytes());
    };
    for (record, answered) in rows {
        field("{\"source\":", &source);
        field(",\"index\":", digits.format(record.index()));
        if let Some(Answered {
            size,
            answer,
            moves,
        }) = answered
        {
            field(",\"size\":", digits.format(size));
            field(",\"depth\":", digits.format(depth));
            field(",\"answer\":", digits.format(answer));
            moves.inspect(|moves| field(",\"moves\":", &format!("\"{moves}\"")));
        }
        match record.id() {
            Some(Id::Number(number)) => field(",\"id\":", number),
            Some(id) => field(",\"id\":", &json_string(&id.to_string())),
            None => {}
        }
        if let Some(error) = record.error() {
            field(",\"error\":", &json_string(&error.to_string()));
        }
        field("}", "\n");
    }
}

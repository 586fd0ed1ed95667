//! Values as compact JSON that a terminal will only show.

use serde_json::value::RawValue;

use super::digits::DIGITS;
use crate::escape::terminal_json;
use crate::input::records::{Cursor, Literal, Scanned};
use crate::puzzle::Notation;

#[inline]
pub fn string(out: &mut Vec<u8>, text: &str) {
    if is_plain(text.as_bytes()) {
        out.push(b'"');
        out.extend_from_slice(text.as_bytes());
        out.push(b'"');
    } else {
        out.extend(terminal_json(&serde_json::Value::from(text).to_string()).bytes());
    }
}

#[inline]
fn is_plain(text: &[u8]) -> bool {
    text.iter()
        .all(|byte| matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\'))
}

/// A table's field becomes a number if it is written as JSON would write one, so `007` stays text.
#[inline]
pub fn literal(out: &mut Vec<u8>, value: Literal<'_>) {
    match value {
        Literal::Json(bytes) if !matches!(bytes, [b'[' | b'{' | b'(', ..]) => scalar(out, bytes),
        // The value has been parsed once, so this cannot fail.
        Literal::Json(bytes) => drop(rewrite(&mut Cursor { bytes, at: 0 }, out)),
        Literal::Csv(b"") => out.extend(b"null"),
        Literal::Csv(field) if is_number(field.trim_ascii()) => out.extend(field.trim_ascii()),
        Literal::Csv(_) => string(out, &value.text()),
    }
}

#[inline]
fn is_number(word: &[u8]) -> bool {
    match word {
        [b'0'] | [b'1'..=b'9', ..] if word.iter().all(u8::is_ascii_digit) => true,
        [b'0'..=b'9' | b'-', ..] => serde_json::from_slice::<&RawValue>(word).is_ok(),
        _ => false,
    }
}

/// The value that comes next, from whichever literal it was given as.
fn rewrite(cursor: &mut Cursor<'_>, out: &mut Vec<u8>) -> Scanned<()> {
    let separate =
        |out: &mut Vec<u8>| out.extend((!matches!(out.last(), Some(b'{' | b'['))).then_some(b','));
    if cursor.is_at_object()? {
        out.push(b'{');
        cursor.fields(|cursor, name| {
            separate(out);
            string(out, &Literal::Json(name).text());
            out.push(b':');
            rewrite(cursor, out)
        })?;
        out.push(b'}');
    } else if cursor.is_at_list()? {
        out.push(b'[');
        cursor.items(|cursor| {
            separate(out);
            rewrite(cursor, out)
        })?;
        out.push(b']');
    } else {
        scalar(out, cursor.value()?);
    }
    Ok(())
}

#[inline]
fn scalar(out: &mut Vec<u8>, word: &[u8]) {
    let text = || Literal::Json(word).text();
    match word {
        [b'"', inside @ .., b'"'] if is_plain(inside) => out.extend_from_slice(word),
        _ if is_number(word) => out.extend_from_slice(word),
        b"True" | b"true" | b"False" | b"false" => out.extend(word.to_ascii_lowercase()),
        b"None" | b"null" => out.extend(b"null"),
        // Python's `json` writes and reads these.
        b"NaN" | b"Infinity" | b"-Infinity" => out.extend(word),
        [b'"', ..] if let Ok(json) = serde_json::from_slice::<&RawValue>(word) => {
            out.extend(terminal_json(json.get()).bytes());
        }
        // NumPy prints 2.0 as `2.`.
        [.., b'0'..=b'9' | b'.']
            if let Some(number) = text().parse().ok().and_then(serde_json::Number::from_f64)
                && word.contains(&b'.') =>
        {
            out.extend(number.to_string().bytes());
        }
        _ => string(out, &text()),
    }
}

/// A list of rows, or if `is_flat` of all the cells.
pub fn board(out: &mut Vec<u8>, ranks: &[u8], is_flat: bool, notation: Notation) {
    let (digits, width) = (
        &*DIGITS,
        if is_flat {
            ranks.len()
        } else {
            ranks.len().isqrt()
        },
    );
    out.extend((!is_flat).then_some(b'['));
    for row in ranks.chunks(width) {
        out.push(b'[');
        for &rank in row {
            match notation {
                Notation::Tiles => digits.push(out, notation.number(rank), b','),
                Notation::Exponents => out.extend(format!("{},", notation.number(rank)).bytes()),
            }
        }
        out.pop();
        out.extend(b"],");
    }
    out.pop();
    out.extend((!is_flat).then_some(b']'));
}

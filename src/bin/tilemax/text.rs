//! Small pieces of wording, and the escaping that keeps a user's text from acting as anything else.

use std::borrow::Cow;
use std::fmt::Display;

use tilemax::Direction;

/// Control codes, and the marks that reorder the text around them.
fn is_control(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` with its control codes spelt out.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return text.into();
    }
    let spelt = |letter: char| {
        if is_control(letter) {
            letter.escape_default().to_string()
        } else {
            letter.to_string()
        }
    };
    text.chars().map(spelt).collect::<String>().into()
}

/// `1 board`, `2 boards`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// `L`, or `-` for no move.
pub fn line_or_dash(moves: impl IntoIterator<Item = Direction>) -> String {
    let letters = String::from_iter(moves.into_iter().map(Direction::letter));
    if letters.is_empty() {
        "-".into()
    } else {
        letters
    }
}

pub fn json_string(text: &str) -> String {
    escape_controls(&serde_json::Value::from(text).to_string())
}

/// Escapes the control codes that JSON itself would let through.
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

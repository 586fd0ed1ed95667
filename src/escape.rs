//! Keeps text from a file, such as an id or a name, from acting as anything but text.

use std::borrow::Cow;

/// An id or a source's name, for a CSV field: with an apostrophe in front if a
/// spreadsheet would run it as a formula.
///
/// ```
/// assert_eq!(tilemax::input::spreadsheet_text("=1+1"), "'=1+1");
/// ```
pub fn spreadsheet_text(text: &str) -> Cow<'_, str> {
    let is_formula = text != "-"
        && (text.starts_with(['\t', '\r', '\n'])
            || text.trim_start().starts_with(['=', '+', '-', '@']));
    if is_formula {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

/// `text` with its control codes escaped, so that a terminal shows them and does not obey them.
///
/// ```
/// assert_eq!(tilemax::input::terminal_text("a\tb"), r"a\tb");
/// ```
pub fn terminal_text(text: &str) -> Cow<'_, str> {
    replace_controls(text, |letter| letter.escape_default().to_string())
}

/// `json` with the control codes escaped that JSON itself lets through.
pub(crate) fn terminal_json(json: &str) -> Cow<'_, str> {
    replace_controls(json, |letter| format!("\\u{:04x}", u32::from(letter)))
}

fn replace_controls(text: &str, escape: fn(char) -> String) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return text.into();
    }
    let safe = |letter: char| match is_control(letter) {
        true => escape(letter),
        false => letter.to_string(),
    };
    String::from_iter(text.chars().map(safe)).into()
}

/// Control codes, and the marks that reorder the text around them.
fn is_control(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

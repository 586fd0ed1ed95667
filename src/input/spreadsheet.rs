//! Passing the input's own text on to a spreadsheet.

use std::borrow::Cow;

/// An [`Id`](super::Id) or a source's name, for a CSV field: with an apostrophe in front if a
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

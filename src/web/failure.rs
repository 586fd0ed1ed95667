//! Errors, as the page shows them.

use std::fmt::Display;

use serde_json::json;
use wasm_bindgen::JsValue;

use super::error::PageError;
use super::korean::{Korean, both};
use crate::input::cause::Doubt;
use crate::input::{Advice, Format, InputError, Setting, Terms};

/// It is thrown as the JSON text of a `Failure`.
pub struct Failure(serde_json::Value);

pub(super) type Outcome<T> = Result<T, Failure>;

impl<Cause: Display + Korean> From<Cause> for Failure {
    fn from(cause: Cause) -> Self {
        Self(json!({ "cause": both(&cause) }))
    }
}

/// The reader's settings, as the English page labels its controls.
const CONTROLS: Terms = Terms {
    verb: "under Reading options, set",
    name: |setting| match setting {
        Setting::Format(format) => format!("“Format: {format}”"),
        Setting::Size => "“Size”".into(),
        Setting::Board => "“Board field”".into(),
        Setting::Exponents(true) => "“Cells: exponents”".into(),
        Setting::Exponents(false) => "“Cells: tiles”".into(),
        Setting::Encoding => "“File encoding”".into(),
    },
};

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        let advice = |one: Advice| json!({ "en": one.in_terms(CONTROLS), "ko": one.korean() });
        Self(json!({
            "cause": both(error.kind()),
            "source": error.source_name(),
            "line": error.line(),
            "column": error.column(),
            "board": error.board(),
            "excerpt": error.excerpt(),
            "advice": Vec::from_iter(error.suggestions().map(advice)),
            "choices": error.suggestions().find_map(choices).unwrap_or_default(),
        }))
    }
}

/// Each `Choice` that `advice` offers, if it needs nothing typed.
fn choices(advice: Advice) -> Option<Vec<serde_json::Value>> {
    use Format::{Bitboard, Flat, Grid, Hex, Judge, Numbers};
    let notation = |value| json!({ "option": "notation", "value": value });
    let formats: &[Format] = match advice {
        Advice::Exponents => return Some(vec![notation("exponents")]),
        Advice::Settle(Doubt::Exponents) => {
            return Some(["exponents", "tiles"].map(notation).into());
        }
        Advice::FlatOrGrid
        | Advice::NoSizes
        | Advice::Settle(Doubt::FlatOrGrid | Doubt::PandasHeader) => &[Flat, Grid],
        Advice::ArrayFormat => &[Flat, Hex, Bitboard],
        Advice::Settle(Doubt::SizeOrCell) => &[Grid, Judge],
        Advice::Settle(Doubt::BlanksOrGaps) => &[Grid],
        Advice::Settle(Doubt::OneFlatBoard) => &[Flat, Judge],
        Advice::Settle(Doubt::HexBoard) => &[Hex, Bitboard],
        Advice::Settle(Doubt::DigitRows) => &[Judge, Numbers],
        _ => return None,
    };
    let choice = |format: &Format| json!({ "option": "format", "value": format.to_string() });
    Some(formats.iter().map(choice).collect())
}

/// Nothing that a visitor does can cause these, so they need no Korean of their own.
macro_rules! internal_errors {
    ($($type:ty),*) => {$(
        impl From<$type> for Failure {
            fn from(error: $type) -> Self {
                PageError::Internal(error.to_string()).into()
            }
        }
    )*};
}

internal_errors!(
    crate::generate::GenerateError,
    serde_json::Error,
    std::io::Error,
    zip::result::ZipError
);

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        failure.0.to_string().into()
    }
}

//! Errors, as the page shows them.

use serde_json::json;
use wasm_bindgen::JsValue;

use crate::input::InputError;

/// It is thrown as the JSON text of a `Failure`.
pub struct Failure(serde_json::Value);

pub(super) type Outcome<T> = Result<T, Failure>;

impl Failure {
    pub fn plain(cause: impl ToString) -> Self {
        Self(json!({ "cause": cause.to_string() }))
    }

    pub fn at_board(source: &str, board: usize, cause: impl ToString) -> Self {
        Self(json!({ "cause": cause.to_string(), "source": source, "board": board }))
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        Self(json!({
            "cause": error.cause(),
            "source": error.source_name(),
            "line": error.line(),
            "column": error.column(),
            "board": error.board(),
            "excerpt": error.excerpt(),
            "advice": Vec::from_iter(error.advice()),
        }))
    }
}

macro_rules! plain_failures {
    ($($type:ty),*) => {$(
        impl From<$type> for Failure {
            fn from(error: $type) -> Self {
                Self::plain(error)
            }
        }
    )*};
}

plain_failures!(
    crate::SolveError,
    crate::UnknownName,
    crate::bench::BenchError,
    crate::generate::GenerateError,
    crate::input::UnknownEncoding,
    csv::Error,
    serde_json::Error,
    std::io::Error,
    zip::result::ZipError
);

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        failure.0.to_string().into()
    }
}

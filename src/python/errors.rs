//! The library's errors as Python's exceptions.

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::{PyErr, create_exception};

use crate::generate::GenerateError;
use crate::input::{InputError, Setting, Terms};
use crate::{ParseError, SolveError};

// Their arguments are a place in the portion and a cause, from which the package makes a message.
create_exception!(_native, BadCell, PyValueError, "A number is no cell.");
create_exception!(_native, BadLine, PyValueError, "A text is no line.");
create_exception!(
    _native,
    InDoubt,
    PyValueError,
    "A board may be of exponents."
);
create_exception!(_native, Unsettled, PyRuntimeError, "A board has no proof.");

macro_rules! value_errors {
    ($($type:ty),*) => {$(
        impl From<$type> for PyErr {
            fn from(error: $type) -> Self {
                PyValueError::new_err(error.to_string())
            }
        }
    )*};
}

value_errors!(GenerateError, ParseError);

impl From<SolveError> for PyErr {
    fn from(error: SolveError) -> Self {
        match error {
            SolveError::TooDeep { .. } => PyValueError::new_err(error.to_string()),
            _ => PyRuntimeError::new_err(error.to_string()),
        }
    }
}

/// The reader's settings, as the keywords of `read`.
pub(super) const KEYWORDS: Terms = Terms {
    verb: "pass",
    name: |setting| match setting {
        Setting::Format(format) => format!("format='{format}'"),
        Setting::Size => "size=".into(),
        Setting::Board => "board=".into(),
        Setting::Exponents(true) => "exponents=True".into(),
        Setting::Exponents(false) => "exponents=False".into(),
        Setting::Encoding => "encoding=".into(),
    },
};

impl From<InputError> for PyErr {
    fn from(error: InputError) -> Self {
        PyValueError::new_err(error.with_hints(error.message(KEYWORDS), KEYWORDS))
    }
}

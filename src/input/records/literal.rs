//! A field's value, as the input wrote it.

use std::borrow::Cow;

use crate::input::formats::json::unescaped;
use crate::input::formats::table::inside_quotes;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Literal<'a> {
    /// A value of JSON, or of a Python literal.
    Json(&'a [u8]),
    /// A field of a table, with any quotes.
    Csv(&'a [u8]),
}

impl<'a> Literal<'a> {
    /// The value without its quotes and escapes.
    #[inline]
    pub fn bytes(self) -> Cow<'a, [u8]> {
        match self {
            Self::Json(value) => unescaped(value),
            Self::Csv(field) => match inside_quotes(field) {
                Some(text) if text.contains(&b'"') => {
                    let text = String::from_utf8_lossy(text).replace("\"\"", "\"");
                    text.into_bytes().into()
                }
                text => text.unwrap_or(field).into(),
            },
        }
    }

    pub fn text(self) -> Cow<'a, str> {
        match self.bytes() {
            Cow::Borrowed(bytes) => String::from_utf8_lossy(bytes),
            Cow::Owned(bytes) => String::from_utf8_lossy(&bytes).into_owned().into(),
        }
    }

    /// Whether it says that there is no value.
    #[inline]
    pub fn is_null(self) -> bool {
        match self {
            Self::Json(value) => matches!(value, b"null" | b"None"),
            Self::Csv(field) => matches!(field.trim_ascii(), b"" | b"\"\""),
        }
    }
}

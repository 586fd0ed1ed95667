//! The words of JSON, and of the Python and C literals that people paste in its place.
//!
//! serde_json cannot do this job: it refuses those literals, and cannot pause in a list of ten
//! million boards to wait for more bytes.

use std::borrow::Cow;

use crate::input::cause::{Expected, JsonCause};
use crate::input::lines::is_space;
use crate::input::number::leading_digits;
use crate::input::options::{DEEPEST_NESTING, LONGEST_NUMBER};
use crate::input::{Cause, Fault, InputError};

pub(crate) enum Stop {
    /// The bytes ran out.
    Incomplete,
    Syntax(Fault),
}

pub(crate) type Scanned<T> = Result<T, Stop>;

#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    pub bytes: &'a [u8],
    pub at: usize,
}

pub(super) fn closer(opener: u8) -> Option<u8> {
    match opener {
        b'[' => Some(b']'),
        b'(' => Some(b')'),
        b'{' => Some(b'}'),
        _ => None,
    }
}

pub(super) fn is_quote(byte: u8) -> bool {
    byte == b'"' || byte == b'\''
}

impl<'a> Cursor<'a> {
    pub fn rest(&self) -> &'a [u8] {
        &self.bytes[self.at..]
    }

    /// The next character, which is U+FFFD if it is not UTF-8.
    fn character(&self) -> char {
        let start = String::from_utf8_lossy(&self.rest()[..self.rest().len().min(4)]);
        start.chars().next().unwrap_or(' ')
    }

    pub fn skip_spaces(&mut self) {
        loop {
            self.at += match self.rest() {
                [b' ' | b'\t'..=b'\r', ..] => 1,
                [0x80..=0xff, ..] if is_space(self.character()) => self.character().len_utf8(),
                _ => return,
            };
        }
    }

    /// The next byte that is not space or comment.
    #[inline(always)]
    pub fn peek(&mut self) -> Scanned<u8> {
        match self.bytes.get(self.at) {
            Some(&byte @ (b',' | b'0'..=b'}' | b'"')) => Ok(byte),
            Some(b' ') if let Some(&byte @ (b'0'..=b'}' | b'"')) = self.bytes.get(self.at + 1) => {
                self.at += 1;
                Ok(byte)
            }
            _ => self.peek_past_spaces(),
        }
    }

    fn peek_past_spaces(&mut self) -> Scanned<u8> {
        loop {
            self.skip_spaces();
            match self.rest() {
                [b'#', ..] | [b'/', b'/', ..] => {
                    self.at += memchr::memchr2(b'\n', b'\r', self.rest()).ok_or(Stop::Incomplete)?
                }
                // These may be the start of a comment or of a wide space.
                [] | [b'/'] | [0x80..=0xff] | [0x80..=0xff, 0x80..=0xff] => {
                    return Err(Stop::Incomplete);
                }
                [byte, ..] => return Ok(*byte),
            }
        }
    }

    pub fn fail<T>(&self, cause: impl Into<Cause>) -> Scanned<T> {
        Err(Stop::Syntax((self.at, InputError::new(cause))))
    }

    pub fn unexpected<T>(&self, expected: Expected) -> Scanned<T> {
        let found = self.character();
        self.fail(JsonCause::Unexpected { expected, found })
    }

    /// Whether an object comes next, rather than a C array in braces.
    #[inline(always)]
    pub fn is_at_object(mut self) -> Scanned<bool> {
        if self.peek()? != b'{' {
            return Ok(false);
        }
        self.at += 1;
        self.peek()
            .map(|next| is_quote(next) || next == b'}' || next.is_ascii_alphabetic())
    }

    #[inline]
    pub fn is_at_list(mut self) -> Scanned<bool> {
        Ok(closer(self.peek()?).is_some() && !self.is_at_object()?)
    }

    /// Calls `item` for each item of the list that comes next. NumPy prints no commas, and Python
    /// allows a last one.
    #[inline]
    pub fn items(&mut self, mut item: impl FnMut(&mut Self) -> Scanned<()>) -> Scanned<()> {
        let Some(end) = closer(self.peek()?) else {
            // Only `fields` gets here. The callers that want a list have seen one.
            return self.unexpected(Expected::Object);
        };
        self.at += 1;
        while self.peek()? != end {
            item(self)?;
            self.at += usize::from(self.peek()? == b',');
        }
        self.at += 1;
        Ok(())
    }

    /// Takes a list of plain integers, which is nearly every row, as long as `item` accepts them.
    /// On anything else it consumes nothing, and returns false.
    #[inline(always)]
    pub fn plain_list(&mut self, mut item: impl FnMut(u64) -> Option<()>) -> bool {
        let Some(mut rest) = self.rest().strip_prefix(b"[") else {
            return false;
        };
        while let Some((value, length)) = leading_digits(rest)
            && item(value).is_some()
        {
            rest = match &rest[length..] {
                [b',', b' ', rest @ ..] | [b',', rest @ ..] => rest,
                [b']', rest @ ..] => {
                    self.at = self.bytes.len() - rest.len();
                    return true;
                }
                _ => break,
            };
        }
        false
    }

    /// Calls `field` at the value of each field of the object that comes next, with its key as written.
    pub fn fields(
        &mut self,
        mut field: impl FnMut(&mut Self, &'a [u8]) -> Scanned<()>,
    ) -> Scanned<()> {
        self.items(|cursor| {
            let key = cursor.scalar(Expected::FieldName)?;
            if cursor.peek()? != b':' {
                return cursor.unexpected(Expected::Colon);
            }
            cursor.at += 1;
            cursor.peek()?;
            field(cursor, key)
        })
    }

    /// A string with its quotes, a number, or a word such as `null`.
    #[inline(always)]
    pub fn scalar(&mut self, expected: Expected) -> Scanned<&'a [u8]> {
        let first = self.peek()?;
        let rest = self.rest();
        let mut length = 0;
        if is_quote(first) {
            length = 1;
            loop {
                match *rest.get(length).ok_or(Stop::Incomplete)? {
                    b'\n' => return self.fail(JsonCause::UnendedString),
                    byte if byte == first => break length += 1,
                    byte => length += 1 + usize::from(byte == b'\\'),
                }
            }
        } else {
            let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"+-._".contains(byte);
            while is_in_word(rest.get(length).ok_or(Stop::Incomplete)?) {
                length += 1;
                if length > LONGEST_NUMBER {
                    return self.fail(Cause::NumberTooLong);
                }
            }
        }
        if length == 0 {
            return self.unexpected(expected);
        }
        self.at += length;
        Ok(&rest[..length])
    }

    /// The next string, number or word.
    pub fn value(&mut self) -> Scanned<&'a [u8]> {
        self.scalar(Expected::Value)
    }

    pub fn skip_value(&mut self, depth: usize) -> Scanned<()> {
        if depth > DEEPEST_NESTING {
            self.fail(JsonCause::Nesting)
        } else if self.is_at_object()? {
            self.fields(|cursor, _| cursor.skip_value(depth + 1))
        } else if self.is_at_list()? {
            self.items(|cursor| cursor.skip_value(depth + 1))
        } else {
            self.value().map(drop)
        }
    }
}

pub(super) fn unquoted(scalar: &[u8]) -> &[u8] {
    match scalar {
        [quote, inside @ .., _] if is_quote(*quote) => inside,
        _ => scalar,
    }
}

/// The text of a string, or any other value as it is.
#[inline]
pub(in crate::input) fn unescaped(value: &[u8]) -> Cow<'_, [u8]> {
    let text = unquoted(value);
    if text.len() == value.len() || !text.contains(&b'\\') {
        return text.into();
    }
    // Python has two escapes that JSON lacks, and may leave a double quote bare.
    let as_json = |part: &str| {
        let part = part.replace("\\'", "'").replace("\\\"", "\"");
        part.replace('"', "\\\"").replace("\\x", "\\u00")
    };
    let parts = Vec::from_iter(String::from_utf8_lossy(text).split(r"\\").map(as_json));
    let json = serde_json::from_str::<String>(&format!("\"{}\"", parts.join(r"\\")));
    json.map_or(text.into(), |text| text.into_bytes().into())
}

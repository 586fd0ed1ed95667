//! Lines and columns: how far a source has been read, and where an error is.

/// How many characters of a line an error keeps on either side of its place.
const EXCERPT: usize = 60;
/// Enough bytes to hold that many.
const EXCERPT_BYTES: usize = 256;

/// A point in a source, with the text around it. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Place {
    pub line: u64,
    pub column: u64,
    pub before: String,
    pub after: String,
}

/// How much text has gone by.
#[derive(Clone, Copy, Default)]
pub(super) struct Position {
    pub lines: u64,
    /// The characters since the last line ended.
    pub characters: u64,
}

impl Position {
    /// The point between `before`, which starts here, and `after`.
    pub fn place(self, before: &str, after: &str) -> Place {
        let width = before.chars().count();
        Place {
            line: self.lines + 1,
            column: self.characters + width as u64 + 1,
            before: before.chars().skip(width.saturating_sub(EXCERPT)).collect(),
            after: after.chars().take(EXCERPT).collect(),
        }
    }

    /// The place of `bytes[offset]`, which is at this position.
    pub fn place_in(mut self, bytes: &[u8], offset: usize) -> Place {
        let before = String::from_utf8_lossy(&bytes[offset.saturating_sub(EXCERPT_BYTES)..offset]);
        let after =
            String::from_utf8_lossy(&bytes[offset..bytes.len().min(offset + EXCERPT_BYTES)]);
        let before = before.rsplit('\n').next().unwrap_or_default();
        self.characters -= self.characters.min(before.chars().count() as u64);
        self.place(before, after.lines().next().unwrap_or_default())
    }

    /// The place of `bytes[offset]`, where `bytes` start at this position.
    pub fn place_after(mut self, bytes: &[u8], offset: usize) -> Place {
        self.advance(&bytes[..offset]);
        self.place_in(bytes, offset)
    }

    pub fn end_line(&mut self) {
        (self.lines, self.characters) = (self.lines + 1, 0);
    }

    pub fn advance(&mut self, mut bytes: &[u8]) {
        if let Some(last) = memchr::memrchr(b'\n', bytes) {
            self.lines += memchr::memchr_iter(b'\n', bytes).count() as u64;
            (self.characters, bytes) = (0, &bytes[last + 1..]);
        }
        let starts_character = |byte: &&u8| *byte & 0xc0 != 0x80;
        self.characters += bytes.iter().filter(starts_character).count() as u64;
    }
}

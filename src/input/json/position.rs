//! Lines and columns for byte offsets, counted only when they are needed.

use crate::input::error::Place;

/// The most bytes of a line that an error is given, on either side.
const EXCERPT: usize = 256;

pub(super) struct Position {
    /// The offset in the current bytes that the counts are for.
    offset: usize,
    pub line: u64,
    /// Characters since the line began.
    column: u64,
}

impl Position {
    pub fn new() -> Self {
        Self {
            offset: 0,
            line: 1,
            column: 0,
        }
    }

    /// Offsets must not go backward.
    pub fn place(&mut self, bytes: &[u8], offset: usize) -> Place {
        self.advance(bytes, offset);
        let before = &bytes[offset.saturating_sub(EXCERPT)..offset];
        let before = String::from_utf8_lossy(
            before
                .rsplit(|&byte| byte == b'\n')
                .next()
                .unwrap_or_default(),
        );
        let after = String::from_utf8_lossy(&bytes[offset..bytes.len().min(offset + EXCERPT)]);
        let skipped = self.column.saturating_sub(before.chars().count() as u64);
        Place::new(
            self.line,
            skipped,
            &before,
            after.lines().next().unwrap_or_default(),
        )
    }

    /// The next bytes will start at `offset` of these.
    pub fn rebase(&mut self, bytes: &[u8], offset: usize) {
        self.advance(bytes, offset);
        self.offset = 0;
    }

    fn advance(&mut self, bytes: &[u8], offset: usize) {
        let mut passed = &bytes[self.offset.min(offset)..offset];
        if let Some(last) = memchr::memrchr(b'\n', passed) {
            self.line += memchr::memchr_iter(b'\n', passed).count() as u64;
            (self.column, passed) = (0, &passed[last + 1..]);
        }
        let starts_character = |byte: &&u8| *byte & 0xc0 != 0x80;
        self.column += passed.iter().filter(starts_character).count() as u64;
        self.offset = self.offset.max(offset);
    }
}

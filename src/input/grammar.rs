//! What the parser asks of each format.

use super::chunk::Chunk;
use super::output::Output;

/// Reads one source, from its start, in order.
pub(super) trait Grammar: Send {
    /// Reads what it can, and returns the number of bytes that it is done with.
    fn feed(&mut self, bytes: &[u8], is_last: bool, output: &mut Output) -> usize;

    /// Passes over the bytes that `guess` was made from, and returns their boards. It refuses, and
    /// changes nothing, if those bytes could mean something else here.
    fn adopt(&mut self, guess: Guess, output: &Output) -> Option<Chunk>;
}

/// What the start of a slice holds, worked out without what came before it.
pub(crate) struct Guess {
    pub(super) found: Found,
    pub(super) bytes: usize,
    pub(super) lines: u64,
    /// Otherwise a general grammar of its own read it.
    pub(super) took_fast_path: bool,
}

pub(super) enum Found {
    Boards(Chunk),
    Rows(Rows),
}

/// Rows of one width. Which of them start a board depends on the rows before the slice.
pub(super) struct Rows {
    pub width: usize,
    pub ranks: Vec<u8>,
    /// For each run of blank lines, the number of rows before it.
    pub gaps: Vec<usize>,
}

impl Found {
    pub fn into_boards(self) -> Option<Chunk> {
        match self {
            Self::Boards(chunk) => Some(chunk),
            Self::Rows(_) => None,
        }
    }
}

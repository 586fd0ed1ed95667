//! The fast paths: text that is only numbers, with each size and each row on its own line.
//!
//! On anything else they give up without a word, and the general path reads the same bytes.

mod tokens;

use crate::puzzle::{Batch, MAX_SIZE, Notation, tile};
use crate::simd::VectorLevel;
use tokens::{NOT_A_CELL, Punctuation, STARTS_LINE, Tokens};

/// Rows of one width.
pub(in crate::input) struct Rows {
    pub width: usize,
    pub ranks: Vec<u8>,
    /// For each run of blank lines, the number of rows before it.
    pub gaps: Vec<usize>,
    /// Each is a list, in square brackets.
    pub has_brackets: bool,
}

/// A worker's means of reading slices ahead of their turn.
pub(crate) struct FastPath {
    pub(super) level: VectorLevel,
    tokens: Tokens,
}

impl FastPath {
    pub fn new(level: VectorLevel) -> Self {
        Self {
            level,
            tokens: Tokens::default(),
        }
    }

    /// The number of lines in the last text that was read.
    pub(super) fn lines(&self) -> u64 {
        self.tokens.lines
    }

    /// Whole boards in judge format.
    pub(super) fn judge(&mut self, text: &[u8], notation: Notation) -> Option<Batch> {
        let delimiter = first_delimiter(text).filter(|&delimiter| delimiter != b'\t');
        let punctuation = Punctuation {
            delimiter,
            has_brackets: false,
        };
        self.tokens.read(self.level, text, punctuation, notation)?;
        let (mut tokens, mut batch) = (self.tokens.as_slice(), Batch::new());
        while let Some(&first) = tokens.first() {
            let size = match (first ^ STARTS_LINE, notation) {
                (rank @ 1..=6, Notation::Tiles) => tile::value(rank) as usize,
                (rank @ 2..=tile::MAX_RANK, Notation::Exponents) => usize::from(rank - 1),
                (token, _) => usize::from(token ^ NOT_A_CELL),
            };
            let area = Some(size)
                .filter(|size| (1..=MAX_SIZE).contains(size))?
                .pow(2);
            let run = tokens
                .chunks_exact(1 + area)
                .take_while(|board| board[0] == first)
                .count();
            let boards;
            (boards, tokens) = tokens.split_at(run * (1 + area));
            let ranks = batch.push_blank(size, run);
            for (ranks, board) in ranks
                .chunks_exact_mut(area)
                .zip(boards.chunks_exact(1 + area))
            {
                copy_cells(&board[1..], ranks);
            }
            clear_line_starts(ranks, size);
            if !are_cells(ranks) {
                return None;
            }
        }
        Some(batch)
    }

    /// Lines of one width, which is at least 2, with `NOT_A_CELL` among their ranks.
    pub(super) fn rows(&mut self, text: &[u8], notation: Notation) -> Option<Rows> {
        self.delimited_rows(text, first_delimiter(text).unwrap_or(b' '), notation)
    }

    /// As [`FastPath::rows`], with this between the numbers. Only a space may come several times.
    pub(super) fn delimited_rows(
        &mut self,
        text: &[u8],
        delimiter: u8,
        notation: Notation,
    ) -> Option<Rows> {
        let delimiter = Some(delimiter).filter(|&delimiter| delimiter != b' ');
        // Tabs that are not known to part cells could hide a blank one.
        if delimiter.is_none() && memchr::memchr(b'\t', text).is_some() {
            return None;
        }
        let has_brackets = text.starts_with(b"[") && delimiter == Some(b',');
        let punctuation = Punctuation {
            delimiter,
            has_brackets,
        };
        self.tokens.read(self.level, text, punctuation, notation)?;
        let mut ranks = self.tokens.as_slice().to_vec();
        let width = 1 + ranks
            .iter()
            .skip(1)
            .take_while(|&token| token & STARTS_LINE == 0)
            .count();
        clear_line_starts(&mut ranks, width);
        let is_even = ranks.len().is_multiple_of(width) && union(&ranks) & STARTS_LINE == 0;
        let mut gaps = Vec::from_iter(self.tokens.gaps.iter().map(|&gap| gap / width));
        gaps.dedup();
        // `[]` is no blank line.
        let has_true_gaps = gaps.is_empty() || !has_brackets;
        (width > 1 && is_even && has_true_gaps).then_some(Rows {
            width,
            ranks,
            gaps,
            has_brackets,
        })
    }
}

/// Whether all of `ranks` are cells.
pub(super) fn are_cells(ranks: &[u8]) -> bool {
    !ranks.is_empty() && union(ranks) <= tile::MAX_RANK
}

fn union(tokens: &[u8]) -> u8 {
    tokens.iter().fold(0, |all, token| all | token)
}

/// Unless each row, and nothing else, started a line, this leaves a value that no rank has.
fn clear_line_starts(ranks: &mut [u8], width: usize) {
    ranks
        .iter_mut()
        .step_by(width)
        .for_each(|first| *first ^= STARTS_LINE);
}

fn first_delimiter(text: &[u8]) -> Option<u8> {
    let start = &text[..text.len().min(256)];
    [b';', b',', b'\t']
        .into_iter()
        .find(|delimiter| start.contains(delimiter))
}

/// A copy of unknown length is a function call, which costs more than moving a small board.
fn copy_cells(from: &[u8], to: &mut [u8]) {
    match (from.first_chunk(), from.last_chunk()) {
        (Some(&head), Some(&tail)) if from.len() <= 32 => {
            let (head, tail) = (u128::from_ne_bytes(head), u128::from_ne_bytes(tail));
            to[..16].copy_from_slice(&head.to_ne_bytes());
            to[from.len() - 16..][..16].copy_from_slice(&tail.to_ne_bytes());
        }
        _ => to.copy_from_slice(from),
    }
}

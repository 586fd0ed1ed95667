//! The fast path: clean judge text, a vector of bytes at a time.
//!
//! It accepts only digits, spaces and line ends, with each size and row on its own line. On
//! anything else it gives up without a word, and the general parser reads the same bytes.
//!
//! The first pass turns each number into a one-byte token. The first two digits of a tile below
//! 10,000 already tell its rank, so two table lookups guess it and five more check the guess.
//! The second pass checks that each row, and nothing else, starts a line.

use fearless_simd::prelude::*;

use super::number::Value;
use crate::puzzle::{Batch, MAX_SIZE, tile};
use crate::simd::{VectorLevel, look_up, vectorized};

/// A token is a rank, or `NOT_A_TILE` plus a size. The first of a line also has `STARTS_LINE`.
const STARTS_LINE: u8 = 0x80;
const NOT_A_TILE: u8 = 0x40;

/// Stands for any byte that is not a digit.
const END: u8 = 10;
/// The digits that are looked at: four, and the end of the number.
const REACH: usize = 5;
/// A tile's rank is the sum of these, for its first digit and for what follows that.
const FIRST: [u8; 16] = [0, 1, 2, u8::MAX, 3, 0, 7, 0, 4, 0, 0, 0, 0, 0, 0, 0];
const SECOND: [u8; 16] = [10, 10, 7, 0, 0, 7, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0];

/// `SPELLINGS[place][rank]` is that digit of that tile.
const SPELLINGS: [[u8; 16]; REACH] = {
    let mut spellings = [[END; 16]; REACH];
    let mut rank = 0;
    while tile::value(rank) < 10_000 {
        let mut value = tile::value(rank);
        let mut place = if value == 0 {
            1
        } else {
            value.ilog10() as usize + 1
        };
        while place > 0 {
            place -= 1;
            spellings[place][rank as usize] = (value % 10) as u8;
            value /= 10;
        }
        rank += 1;
    }
    spellings
};

/// The boards in `text` and the number of its lines, if it is whole boards of clean text.
/// `tokens` is scratch space.
pub(super) fn parse(level: VectorLevel, text: &[u8], tokens: &mut Vec<u8>) -> Option<(Batch, u64)> {
    let (count, lines) = vectorized!(level, simd => tokenize(simd, text, tokens))?;
    Some((assemble(&tokens[..count])?, lines))
}

#[inline(always)]
fn tokenize<S: Simd>(simd: S, text: &[u8], tokens: &mut Vec<u8>) -> Option<(usize, u64)> {
    let lanes = S::u8s::LEN;
    if tokens.len() < text.len() / 2 + 2 * lanes {
        *tokens = vec![0; text.len() / 2 + 2 * lanes];
    }
    let (mut count, mut lines) = (0, 0);
    let mut padded = [0; 64 + REACH];
    for start in (0..text.len()).step_by(lanes) {
        // One byte before the vector, and enough after it to finish a number.
        let window = match text.get(start.wrapping_sub(1)..start + lanes + REACH - 1) {
            Some(window) => window,
            None => pad(text, start, &mut padded[..lanes + REACH]),
        };
        macro_rules! shifted {
            ($by:expr) => {
                S::u8s::from_slice(simd, &window[$by..][..lanes])
            };
        }
        let (before, here, after) = (shifted!(0), shifted!(1), shifted!(2));
        let mut digits = [(here - b'0').min(END); REACH];
        for place in 1..REACH {
            let digit = (shifted!(place + 1) - b'0').min(END);
            digits[place] = digits[place - 1]
                .simd_eq(END)
                .select(digits[place - 1], digit);
        }
        let ranks = (look_up(simd, FIRST, digits[0]) + look_up(simd, SECOND, digits[1])) & 15;
        let mut misspelt = S::u8s::splat(simd, 0);
        for place in 0..REACH {
            misspelt |= look_up(simd, SPELLINGS[place], ranks) ^ digits[place];
        }

        let (is_digit, starts_line) = (digits[0].simd_ne(END), before.simd_eq(b'\n'));
        let ends_line = here.simd_eq(b'\n');
        let is_clean = is_digit
            | ends_line
            | (here.simd_eq(b' ') & !starts_line)
            | (here.simd_eq(b'\r') & after.simd_eq(b'\n'));
        if is_clean.any_false() {
            return None;
        }
        let starts_number = is_digit & (before - b'0').simd_ge(END);
        starts_line
            .select(ranks | STARTS_LINE, ranks)
            .compress(starts_number)
            .store_slice(&mut tokens[count..][..lanes]);

        let numbers = starts_number.to_bitmask();
        let mut unknown = numbers & misspelt.simd_ne(0).to_bitmask();
        while unknown != 0 {
            let lane = unknown.trailing_zeros() as usize;
            unknown &= unknown - 1;
            let token = &mut tokens[count + (numbers & ((1 << lane) - 1)).count_ones() as usize];
            *token = *token & STARTS_LINE | slow_token(&text[start + lane..])?;
        }
        count += numbers.count_ones() as usize;
        lines += u64::from(ends_line.to_bitmask().count_ones());
    }
    Some((
        count,
        lines - (text.len().next_multiple_of(lanes) - text.len()) as u64,
    ))
}

/// The window for `start`, with line feeds for the bytes beyond either end of `text`.
#[cold]
fn pad<'a>(text: &[u8], start: usize, window: &'a mut [u8]) -> &'a [u8] {
    for (offset, byte) in window.iter_mut().enumerate() {
        *byte = *text.get((start + offset).wrapping_sub(1)).unwrap_or(&b'\n');
    }
    window
}

/// A size that is no tile, or a tile of five digits or more.
#[inline]
fn slow_token(text: &[u8]) -> Option<u8> {
    let value = Value::parse(&text[..text.iter().take_while(|byte| byte.is_ascii_digit()).count()]);
    value
        .rank()
        .or(value.size().map(|size| NOT_A_TILE | size as u8))
}

fn assemble(mut tokens: &[u8]) -> Option<Batch> {
    let mut batch = Batch::new();
    while let Some(&first) = tokens.first() {
        let size = match first ^ STARTS_LINE {
            rank @ 1..=6 => tile::value(rank) as usize,
            token => usize::from(token ^ NOT_A_TILE),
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
            ranks.copy_from_slice(&board[1..]);
        }
        // A line start that is missing or misplaced leaves a value that no rank has.
        ranks
            .iter_mut()
            .step_by(size)
            .for_each(|first| *first ^= STARTS_LINE);
        if run == 0 || ranks.iter().fold(0, |all, rank| all | rank) > tile::MAX_RANK {
            return None;
        }
    }
    Some(batch)
}

//! Tiles as one-byte ranks: 0 is an empty cell and rank `r` is the tile `2^(r-1)`.
//!
//! A merge adds one to a rank.

use super::{MAX_SIZE, MAX_TILE};

/// The rank of [`MAX_TILE`].
pub(crate) const MAX_RANK: u8 = rank_within(MAX_TILE);

/// No merge can pass this rank: the sum of a full board of the largest tiles.
pub(crate) const MAX_MERGED_RANK: u8 = rank_within(MAX_TILE * (MAX_SIZE * MAX_SIZE) as u64);
// The back ends keep a rank in six bits.
const _: () = assert!(MAX_MERGED_RANK < 64);

/// A 4×4 game ends at the tile 2^17.
pub(crate) const LARGEST_GAME_EXPONENT: u64 = 17;

/// Whether a board holds a 1, which the game never has, and nothing too large for an exponent.
#[inline]
pub(crate) fn may_be_exponents(ranks: &[u8]) -> bool {
    ranks.contains(&1)
        && ranks
            .iter()
            .all(|&rank| rank <= rank_within(LARGEST_GAME_EXPONENT))
}

/// The rank of `value`, if a starting board may hold it.
pub(crate) const fn rank(value: u64) -> Option<u8> {
    if value <= MAX_TILE && value & value.wrapping_sub(1) == 0 {
        Some(rank_within(value))
    } else {
        None
    }
}

/// The rank of the largest tile that is at most `value`.
pub(crate) const fn rank_within(value: u64) -> u8 {
    (u64::BITS - value.leading_zeros()) as u8
}

pub(crate) const fn value(rank: u8) -> u64 {
    (1 << rank) >> 1
}

/// The largest rank that these tiles could ever make: none outgrows their sum.
pub(crate) fn ceiling(ranks: &[u8]) -> u8 {
    rank_within(ranks.iter().map(|&rank| value(rank)).sum())
}

//! The two ways in which a number stands for a cell.

use super::{MAX_TILE, tile};
use crate::simd::{VectorLevel, vectorized};

const MAX_EXPONENT: u32 = MAX_TILE.ilog2();

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Notation {
    #[default]
    Tiles,
    /// `k` stands for the tile `2^k`, and 0 for none.
    Exponents,
}

impl Notation {
    /// What [`Notation::fill`] gives a number that stands for no cell.
    pub const INVALID: u8 = u8::MAX;

    #[inline]
    pub fn rank(self, number: u64) -> Option<u8> {
        match self {
            Self::Tiles => tile::rank(number),
            Self::Exponents => Some(rank_of_exponent(number.try_into().ok()?))
                .filter(|&rank| rank != Self::INVALID),
        }
    }

    /// The number that stands for `rank`.
    pub fn number(self, rank: u8) -> u64 {
        match self {
            Self::Tiles => tile::value(rank),
            Self::Exponents => rank.saturating_sub(1).into(),
        }
    }

    /// The loops have no early exit, so that they vectorise.
    #[inline]
    pub fn fill(self, level: VectorLevel, ranks: &mut [u8], numbers: impl Iterator<Item = u32>) {
        let cells = ranks.iter_mut().zip(numbers);
        vectorized!(level, _simd => match self {
            Self::Tiles => for (rank, number) in cells {
                *rank = rank_of_tile(number);
            },
            Self::Exponents => for (rank, number) in cells {
                *rank = rank_of_exponent(number);
            },
        });
    }

    /// What a cell may hold, in words.
    pub fn describe(self) -> String {
        match self {
            Self::Tiles => format!("0 or a power of two up to {MAX_TILE}"),
            Self::Exponents => format!("an exponent from 0 to {MAX_EXPONENT}"),
        }
    }
}

#[inline(always)]
fn rank_of_tile(tile: u32) -> u8 {
    // A float's exponent counts the bits in a way that every instruction set can vectorise.
    let rank = ((tile as i32 as f32).to_bits() >> 23).saturating_sub(126) as u8;
    let is_tile = tile & tile.wrapping_sub(1) == 0 && tile <= MAX_TILE as u32;
    if is_tile { rank } else { Notation::INVALID }
}

#[inline(always)]
fn rank_of_exponent(exponent: u32) -> u8 {
    match exponent {
        ..=MAX_EXPONENT => exponent as u8 + u8::from(exponent > 0),
        _ => Notation::INVALID,
    }
}

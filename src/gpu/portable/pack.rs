//! Turns boards into the bit planes that the shaders read.
//!
//! Only the differences between a board's ranks matter, so its lowest tile becomes rank 1. Four
//! planes then hold nearly every real board.

use fearless_simd::{prelude::*, u8x16, u8x32, u16x8, u32x4};

use super::layout::{Entry, Shape};
use crate::puzzle::Boards;
use crate::simd::{VectorLevel, vectorized};

/// Boards of one shape, as a device's buffers hold them.
pub struct Packed {
    pub shape: Shape,
    pub words: Vec<u32>,
    pub entries: Vec<Entry>,
}

impl Packed {
    /// The boards at `indices`, for a search of `depth` moves. They get the size of `least`, and
    /// as many more planes as they need.
    pub fn new(
        level: VectorLevel,
        boards: Boards<'_>,
        indices: &[usize],
        depth: u8,
        least: Shape,
    ) -> Self {
        let (ranks, planes) = (&boards.padded_ranks(indices, least.size), least.planes);
        // A small board is only a few vectors, so it pays to compile its loops for its size.
        vectorized!(level, simd => match least.size {
            4 => pack(simd, 4, ranks, depth, planes),
            8 => pack(simd, 8, ranks, depth, planes),
            size => pack(simd, size, ranks, depth, planes),
        })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.words[..]) + size_of_val(&self.entries[..])
    }
}

#[inline(always)]
fn pack<S: Simd>(simd: S, size: usize, ranks: &[u8], depth: u8, least_planes: usize) -> Packed {
    let boards = ranks.chunks_exact(size * size);
    let mut entries = Vec::with_capacity(boards.len());
    for ranks in boards.clone() {
        entries.push(entry(simd, ranks.as_chunks().0, depth));
    }
    // The planes need no room for the ceiling itself. Once a board reaches that, nothing that
    // becomes of its cells can change its score.
    let ceiling = entries.iter().map(|entry| entry.ceiling()).max();
    let planes = ceiling.unwrap_or(0).next_power_of_two().ilog2() as usize;
    let shape = Shape {
        size,
        planes: planes.max(least_planes),
    };
    let mut words = vec![0; boards.len() * shape.words()];
    for ((ranks, entry), words) in boards
        .zip(&entries)
        .zip(words.chunks_exact_mut(shape.words()))
    {
        let base = entry.base();
        for plane in 0..shape.planes {
            let (first, shift) = shape.locate(plane);
            for (row, word) in words[first..][..size].iter_mut().enumerate() {
                *word |= plane_of_row(simd, size, ranks, base, row, plane) << shift;
            }
        }
    }
    Packed {
        shape,
        words,
        entries,
    }
}

#[inline(always)]
fn entry<S: Simd>(simd: S, vectors: &[[u8; 16]], depth: u8) -> Entry {
    let (mut below, mut largest) = (u8x16::splat(simd, u8::MAX), u8x16::splat(simd, 0));
    for &ranks in vectors {
        let ranks = u8x16::simd_from(simd, ranks);
        // An empty cell wraps around, and so is never the lowest.
        (below, largest) = (below.min(ranks - 1), largest.max(ranks));
    }
    let largest = largest.reduce_max();
    let base = below.reduce_min().min(largest);

    // No tile outgrows the sum of all. It is taken in 128ths of the largest tile, rounded up.
    let weights = u8x16::simd_from(simd, [128, 64, 32, 16, 8, 4, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0]);
    let mut sums = u16x8::splat(simd, 0);
    for &ranks in vectors {
        let ranks = u8x16::simd_from(simd, ranks);
        let halvings = (u8x16::splat(simd, largest) - ranks).min(7);
        let weights = ranks
            .simd_eq(0)
            .select(ranks, weights.swizzle_dyn_precise(halvings));
        let pairs: u16x8<S> = weights.bitcast();
        sums += (pairs & 0xff) + (pairs >> 8);
    }
    let pairs: u32x4<S> = sums.bitcast();
    let sum = ((pairs & 0xffff) + (pairs >> 16)).reduce_sum();
    let doublings = (sum / 128).checked_ilog2().unwrap_or(0) as u8;
    Entry::new(largest - base, largest - base + doublings.min(depth), base)
}

/// Bit `plane` of each rank in `row`, once it is lowered by `base`.
#[inline(always)]
fn plane_of_row<S: Simd>(
    simd: S,
    size: usize,
    ranks: &[u8],
    base: u8,
    row: usize,
    plane: usize,
) -> u32 {
    // A vector that would run past the end of the board starts earlier.
    let lanes = size.next_multiple_of(16);
    let start = (row * size).min(size * size - lanes);
    let (ranks, bit) = (&ranks[start..][..lanes], 1 << plane);
    let mask = if lanes == 16 {
        (u8x16::from_slice(simd, ranks).saturating_sub(base) & bit)
            .simd_eq(bit)
            .to_bitmask()
    } else {
        (u8x32::from_slice(simd, ranks).saturating_sub(base) & bit)
            .simd_eq(bit)
            .to_bitmask()
    };
    (mask >> (row * size - start)) as u32 & u32::MAX >> (32 - size)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Batch, Board, tile};

    fn packed(rows: [[u64; 2]; 2], depth: u8) -> Packed {
        let batch = Batch::from_iter(Board::from_rows(rows));
        Packed::new(
            VectorLevel::best(),
            batch.view(),
            &[0],
            depth,
            Shape::SMALLEST,
        )
    }

    #[test]
    fn every_vector_level_packs_alike_and_no_ceiling_is_too_low() {
        for size in 1..=32 {
            let mut batch = Batch::new();
            for kinds in [1, 2, 5, 11, 32] {
                let ranks = (0..size * size).map(|cell| ((cell * cell + size) % kinds) as u8);
                batch.push_ranks(size, &Vec::from_iter(ranks));
            }
            let least = Shape {
                size: Shape::padded(size),
                ..Shape::SMALLEST
            };
            let pack = |level| Packed::new(level, batch.view(), &[0, 1, 2, 3, 4], 16, least);
            let portable = pack(VectorLevel::Portable);
            for (index, entry) in portable.entries.iter().enumerate() {
                let exact = tile::ceiling(batch.view().ranks(index));
                assert!((exact..exact + 4).contains(&(entry.ceiling() + entry.base())));
            }
            for &level in VectorLevel::ALL.iter().filter(|level| level.is_available()) {
                let packed = pack(level);
                assert!(packed.words == portable.words && packed.entries == portable.entries);
            }
        }
    }

    #[test]
    fn the_lowest_tile_becomes_rank_one() {
        // Ranks 1 3 / 0 4, with a hexadecimal digit for each plane.
        assert_eq!(packed([[64, 256], [0, 512]], 5).words, [0x023, 0x200, 0, 0]);
    }

    #[test]
    fn there_are_planes_for_every_rank_below_the_ceiling() {
        let planes = |tile, depth| packed([[1, 0], [tile, tile]], depth).shape.planes;
        assert_eq!([planes(1 << 14, 5), planes(1 << 15, 5)], [4, 5]);
        assert_eq!([planes(1 << 15, 0), planes(1 << 30, 5)], [4, 5]);
    }
}

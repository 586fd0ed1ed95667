//! A vector of search nodes, and the repacking that keeps its lanes full.
//!
//! ```text
//!              lane 0  lane 1  lane 2 ...
//! cells[0]       3       0       7        the top left cell of each node's board
//! cells[1]       3       5       0
//!   ...
//! owner          0       0       9        which starting board the node came from
//! line[0..4]    UL..    DR..    LL..      the moves so far, four to a byte
//! ```

use std::ops::Range;

use fearless_simd::prelude::*;

use super::unroll::with_constant_size;

/// Added to every tile's rank in a lane, so that no floor of the mass bound is ever 0, which is
/// an empty cell.
pub(super) const BIAS: u8 = crate::puzzle::MAX_DEPTH;

/// What travels with a board.
#[derive(Clone, Copy)]
pub(super) struct Tags<S: Simd> {
    pub owner: S::u8s,
    /// The bytes of a `Moves`, most significant first.
    pub line: [S::u8s; 4],
}

pub(super) struct Block<S: Simd> {
    pub cells: Vec<S::u8s>,
    pub tags: Tags<S>,
    /// Lanes from here up hold no node.
    pub len: usize,
}

/// Nodes on their way from one level to the next. A node may go twice: once transposed, to slide
/// along what were its columns, and once as it is. So a block only ever slides along rows.
pub(super) struct Survivors<'a, S: Simd> {
    cells: &'a [S::u8s],
    /// The transposed nodes' tags, then the others'.
    tags: [Tags<S>; 2],
    /// The lanes of each kind, packed to the front.
    lanes: [S::u8s; 2],
    transposed: usize,
    /// Those still to go, counting the transposed ones first.
    pending: Range<usize>,
}

impl<'a, S: Simd> Survivors<'a, S> {
    /// Both arrays give the transposed nodes first.
    #[inline(always)]
    pub fn new(simd: S, cells: &'a [S::u8s], tags: [Tags<S>; 2], chosen: [S::mask8s; 2]) -> Self {
        let lanes = [
            lane_numbers(simd).compress(chosen[0]),
            lane_numbers(simd).compress(chosen[1]),
        ];
        let transposed = chosen[0].to_bitmask().count_ones() as usize;
        let total = transposed + chosen[1].to_bitmask().count_ones() as usize;
        Self {
            cells,
            tags,
            lanes,
            transposed,
            pending: 0..total,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.pending.is_empty()
    }
}

#[inline(always)]
fn lane_numbers<S: Simd>(simd: S) -> S::u8s {
    S::u8s::from_fn(simd, |lane| lane as u8)
}

impl<S: Simd> Block<S> {
    #[inline(always)]
    pub fn new(simd: S, size: usize) -> Self {
        let zero = S::u8s::splat(simd, 0);
        Self {
            cells: vec![zero; size * size],
            tags: Tags {
                owner: zero,
                line: [zero; 4],
            },
            len: 0,
        }
    }

    pub fn is_full(&self) -> bool {
        self.len == S::u8s::LEN
    }

    #[inline(always)]
    pub fn occupied(&self, simd: S) -> S::mask8s {
        lane_numbers(simd).simd_lt(self.len as u8)
    }

    /// Takes as many survivors as there is room for, with one two-source shuffle a cell.
    #[inline(always)]
    pub fn take(&mut self, simd: S, size: usize, survivors: &mut Survivors<'_, S>) {
        let Survivors {
            cells,
            tags,
            lanes,
            transposed,
            ref mut pending,
        } = *survivors;
        let place = lane_numbers(simd) + pending.start as u8 - self.len as u8;
        let sources = place.simd_lt(transposed as u8).select(
            lanes[0].swizzle_dyn(place),
            lanes[1].swizzle_dyn(place - transposed as u8) + S::u8s::LEN as u8,
        );
        let keep = self.occupied(simd);
        with_constant_size!(size, N => gather::<S, N>(simd, cells, sources, keep, &mut self.cells));
        let owner = tags[0].owner.concat_swizzle_dyn(tags[1].owner, sources);
        self.tags.owner = keep.select(self.tags.owner, owner);
        for (byte, to) in self.tags.line.iter_mut().enumerate() {
            *to = keep.select(
                *to,
                tags[0].line[byte].concat_swizzle_dyn(tags[1].line[byte], sources),
            );
        }
        let count = pending.len().min(S::u8s::LEN - self.len);
        self.len += count;
        pending.start += count;
    }

    /// Puts one of `boards` in each lane, and returns the largest biased rank of each.
    #[inline(always)]
    pub fn load(&mut self, simd: S, boards: &[u8], first_owner: u8) -> S::u8s {
        let zero = S::u8s::splat(simd, 0);
        let area = self.cells.len();
        let mut tile = [zero; TILE];
        self.len = boards.len() / area;
        for (start, cells) in (0..).step_by(TILE).zip(self.cells.chunks_mut(TILE)) {
            // A board's last tile runs into the next board, whose cells then go unused.
            for lane in 0..self.len {
                let (from, byte) = (&boards[lane * area + start..], lane * TILE);
                let slot =
                    &mut tile[byte / S::u8s::LEN].as_mut_slice()[byte % S::u8s::LEN..][..TILE];
                match from.first_chunk::<TILE>() {
                    Some(from) => slot.copy_from_slice(from),
                    None => slot[..from.len()].copy_from_slice(from),
                }
            }
            cells.copy_from_slice(&transposed::<S>(tile)[..cells.len()]);
        }
        let mut largest = S::u8s::splat(simd, BIAS);
        for cell in &mut self.cells {
            *cell = cell.simd_eq(zero).select(zero, *cell + BIAS);
            largest = largest.max(*cell);
        }
        self.tags = Tags {
            owner: lane_numbers(simd) + first_owner,
            line: [zero; 4],
        };
        largest
    }
}

/// Fills the lanes of `to` outside `keep`. `sources` counts the lanes of `from` transposed, and
/// then those of `from` as it is.
#[inline(never)]
fn gather<S: Simd, const N: usize>(
    simd: S,
    from: &[S::u8s],
    sources: S::u8s,
    keep: S::mask8s,
    to: &mut [S::u8s],
) {
    simd.vectorize(
        #[inline(always)]
        move || {
            let from = &from.as_chunks::<N>().0[..N];
            for (row, to) in to.as_chunks_mut::<N>().0[..N].iter_mut().enumerate() {
                for (column, to) in to.iter_mut().enumerate() {
                    *to = keep.select(
                        *to,
                        from[column][row].concat_swizzle_dyn(from[row][column], sources),
                    );
                }
            }
        },
    );
}

/// Boards are turned into lanes this many cells at a time.
const TILE: usize = 16;

/// From 16 cells of each board in turn to one vector a cell.
#[inline(always)]
fn transposed<S: Simd>(mut tile: [S::u8s; TILE]) -> [S::u8s; TILE] {
    // Sorting even bytes before odd ones moves the lowest bit of every byte's index to the top.
    for _ in 0..TILE.ilog2() {
        let before = tile;
        for pair in 0..TILE / 2 {
            (tile[pair], tile[pair + TILE / 2]) =
                before[2 * pair].deinterleave(before[2 * pair + 1]);
        }
    }
    tile
}

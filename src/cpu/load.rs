//! Turns boards that lie one after another into a vector for each cell, and back.

use fearless_simd::prelude::*;

/// Boards are turned this many cells at a time.
const TILE: usize = 16;

/// Puts one of `boards` in each lane of `cells`.
#[inline(always)]
pub(super) fn into_lanes<S: Simd>(simd: S, boards: &[u8], cells: &mut [S::u8s]) {
    let area = cells.len();
    let mut tile = [S::u8s::splat(simd, 0); TILE];
    for (start, cells) in (0..).step_by(TILE).zip(cells.chunks_mut(TILE)) {
        // A board's last tile runs into the next board, whose cells then go unused.
        for lane in 0..boards.len() / area {
            let (from, byte) = (&boards[lane * area + start..], lane * TILE);
            let slot = &mut tile[byte / S::u8s::LEN].as_mut_slice()[byte % S::u8s::LEN..][..TILE];
            match from.first_chunk::<TILE>() {
                Some(from) => slot.copy_from_slice(from),
                None => slot.copy_from_slice(&padded(from)),
            }
        }
        cells.copy_from_slice(&transposed::<S>(tile)[..cells.len()]);
    }
}

/// The last tile of all. Inlined, this copy would be merged with that of a whole tile, and make
/// each of those a call.
#[cold]
#[inline(never)]
fn padded(cells: &[u8]) -> [u8; TILE] {
    let mut tile = [0; TILE];
    tile[..cells.len()].copy_from_slice(cells);
    tile
}

/// Fills `boards` from the first lanes of `cells`.
#[inline(always)]
pub(super) fn from_lanes<S: Simd>(simd: S, cells: &[S::u8s], boards: &mut [u8]) {
    let area = cells.len();
    let mut tile = [S::u8s::splat(simd, 0); TILE];
    for (start, cells) in (0..).step_by(TILE).zip(cells.chunks(TILE)) {
        tile[..cells.len()].copy_from_slice(cells);
        for _ in 0..TILE.ilog2() {
            let before = tile;
            for pair in 0..TILE / 2 {
                (tile[2 * pair], tile[2 * pair + 1]) =
                    before[pair].interleave(before[pair + TILE / 2]);
            }
        }
        for (byte, board) in (0..).step_by(TILE).zip(boards.chunks_exact_mut(area)) {
            let slot = &tile[byte / S::u8s::LEN].as_slice()[byte % S::u8s::LEN..][..TILE];
            match board[start..].first_chunk_mut::<TILE>() {
                Some(to) => to.copy_from_slice(slot),
                None => board[start..].copy_from_slice(&slot[..cells.len()]),
            }
        }
    }
}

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

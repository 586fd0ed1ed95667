//! What is known about each starting board that a search holds, in tables that a vector of
//! nodes can look up by owner.

use fearless_simd::prelude::*;

use super::block::Tags;
use crate::puzzle::{Goal, Moves};

/// A group is this many vectors of starting boards. An owner is one byte, and vectors have up
/// to 64 lanes.
pub(super) const VECTORS: usize = 4;

pub(super) type Table<S> = [<S as Simd>::u8s; VECTORS];

pub(super) struct Group<S: Simd> {
    goal: Goal,
    /// The biased rank that each board is trying to reach.
    pub targets: Table<S>,
    /// A node matters while the first byte of its line is at most this.
    last_useful: Table<S>,
    /// Not zero for each board that is searched in this pass.
    searching: Table<S>,
    /// 1 for each board that reached its target in this pass.
    pub arrived: Table<S>,
    /// The line by which each board last reached a target.
    pub lines: Vec<Moves>,
}

impl<S: Simd> Group<S> {
    #[inline(always)]
    pub fn new(simd: S, goal: Goal) -> Self {
        let zeros = [S::u8s::splat(simd, 0); VECTORS];
        let lines = vec![Moves::default(); VECTORS * S::u8s::LEN];
        Self {
            goal,
            targets: zeros,
            last_useful: zeros,
            searching: zeros,
            arrived: zeros,
            lines,
        }
    }

    #[inline(always)]
    pub fn start_pass(&mut self, simd: S, searching: Table<S>) {
        self.searching = searching;
        self.last_useful = [S::u8s::splat(simd, u8::MAX); VECTORS];
        self.arrived = [S::u8s::splat(simd, 0); VECTORS];
    }

    #[inline(always)]
    pub fn targets(&self, tags: &Tags<S>) -> S::u8s {
        look_up::<S>(&self.targets, tags.owner)
    }

    /// The lanes whose node could still improve on what its board has found.
    #[inline(always)]
    pub fn wants(&self, tags: &Tags<S>) -> S::mask8s {
        look_up::<S>(&self.searching, tags.owner).simd_ne(0)
            & tags.line[0].simd_le(look_up::<S>(&self.last_useful, tags.owner))
    }

    /// Notes that the line in each of `lanes` reaches its board's target.
    #[inline(always)]
    pub fn reached(&mut self, mut lanes: u64, tags: &Tags<S>, moves: u8) {
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize;
            lanes &= lanes - 1;
            let owner = usize::from(tags.owner[lane]);
            let (vector, slot) = (owner / S::u8s::LEN, owner % S::u8s::LEN);
            let bytes = [
                tags.line[0][lane],
                tags.line[1][lane],
                tags.line[2][lane],
                tags.line[3][lane],
            ];
            let line = Moves::from_bits(u32::from_be_bytes(bytes), moves);
            if self.arrived[vector][slot] == 0 || line < self.lines[owner] {
                self.lines[owner] = line;
                self.last_useful[vector][slot] = bytes[0];
            }
            self.arrived[vector][slot] = 1;
            self.searching[vector][slot] = u8::from(self.goal == Goal::BestLine);
        }
    }
}

#[inline(always)]
fn look_up<S: Simd>(table: &Table<S>, owners: S::u8s) -> S::u8s {
    let half = (VECTORS / 2 * S::u8s::LEN) as u8;
    let index = owners & (half - 1);
    owners.simd_lt(half).select(
        table[0].concat_swizzle_dyn(table[1], index),
        table[2].concat_swizzle_dyn(table[3], index),
    )
}

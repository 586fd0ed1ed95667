//! What is known about each starting board that a search holds, in tables that a vector of
//! nodes can look up by owner.

use fearless_simd::prelude::*;

use super::block::Tags;
use super::shuffle::{BITS, Shuffle, look_up};
use crate::puzzle::{Goal, Moves};

/// The boards in a group. An owner is one byte.
pub(super) const GROUP: usize = 256;

/// Some of a group's boards.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Owners([u64; GROUP / 64]);

impl Owners {
    pub const NONE: Self = Self([0; GROUP / 64]);

    pub fn first(count: usize) -> Self {
        Self(std::array::from_fn(|word| {
            u64::MAX.unbounded_shr(((word + 1) * 64).saturating_sub(count) as u32)
        }))
    }

    pub fn contains(&self, owner: usize) -> bool {
        self.0[owner / 64] >> (owner % 64) & 1 == 1
    }

    pub fn set(&mut self, owner: usize, is_in: bool) {
        let word = &mut self.0[owner / 64];
        *word = *word & !(1 << (owner % 64)) | u64::from(is_in) << (owner % 64);
    }

    /// The owners from `first` on, as far as a vector goes.
    #[inline(always)]
    pub fn lanes<S: Simd>(&self, simd: S, first: usize) -> S::mask8s {
        S::mask8s::from_bitmask(simd, self.0[first / 64] >> (first % 64))
    }

    /// The lanes whose owner is one of these.
    #[inline(always)]
    fn of_lanes<S: Simd>(&self, simd: S, owners: S::u8s) -> S::mask8s {
        let bytes = self.0.map(u64::to_le_bytes);
        let halves = bytes.as_flattened().as_chunks::<16>().0;
        let index = (owners >> 3) & 15;
        let byte = owners.cast_signed().simd_lt(0).select(
            look_up(simd, halves[1], index),
            look_up(simd, halves[0], index),
        );
        let bit = look_up(simd, BITS, owners & 7);
        (byte & bit).simd_eq(bit)
    }
}

pub(super) struct Group {
    pub goal: Goal,
    /// The boards that have reached their target in this pass.
    pub arrived: Owners,
    /// The line by which each board last reached a target, if lines are wanted.
    pub lines: [Moves; GROUP],
    /// A node matters while the first byte of its line is at most this.
    last_useful: [u8; GROUP],
}

impl Group {
    pub fn new(goal: Goal) -> Self {
        Self {
            goal,
            arrived: Owners::NONE,
            lines: [Moves::default(); GROUP],
            last_useful: [u8::MAX; GROUP],
        }
    }

    pub fn start_pass(&mut self) {
        self.arrived = Owners::NONE;
        self.last_useful = [u8::MAX; GROUP];
    }

    /// The lanes whose node could still improve on what its board has found.
    #[inline(always)]
    pub fn wants<S: Simd>(&self, simd: S, tags: &Tags<S>) -> S::mask8s {
        if self.goal == Goal::Answer {
            return !self.arrived.of_lanes(simd, tags.owner);
        }
        let pair = 2 * S::u8s::LEN;
        let shuffle = Shuffle::new(simd, tags.owner & (pair - 1) as u8);
        let mut limit = S::u8s::splat(simd, 0);
        for (first, limits) in (0..GROUP)
            .step_by(pair)
            .zip(self.last_useful.chunks_exact(pair))
        {
            let (low, high) = limits.split_at(S::u8s::LEN);
            let found = shuffle.apply(
                &S::u8s::from_slice(simd, low),
                &S::u8s::from_slice(simd, high),
            );
            limit = tags.owner.simd_ge(first as u8).select(found, limit);
        }
        tags.line[0].simd_le(limit)
    }

    /// Notes that the node in each of `lanes` reaches its board's target.
    #[inline(always)]
    pub fn reached<S: Simd>(&mut self, lanes: S::mask8s, tags: &Tags<S>, moves: u8) {
        let mut lanes = lanes.to_bitmask();
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize;
            lanes &= lanes - 1;
            let owner = usize::from(tags.owner[lane]);
            if self.goal == Goal::BestLine {
                let bytes = [
                    tags.line[0][lane],
                    tags.line[1][lane],
                    tags.line[2][lane],
                    tags.line[3][lane],
                ];
                let line = Moves::from_bits(u32::from_be_bytes(bytes), moves);
                if !self.arrived.contains(owner) || line < self.lines[owner] {
                    (self.lines[owner], self.last_useful[owner]) = (line, bytes[0]);
                }
            }
            self.arrived.set(owner, true);
        }
    }
}

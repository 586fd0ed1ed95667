//! Random numbers that never change.

use std::ops::RangeInclusive;

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

/// ChaCha's stream is fixed for good, but rand's ways of drawing from it are not, so the drawing
/// is done here.
pub(crate) struct SeededRandom(ChaCha8Rng);

impl SeededRandom {
    /// Each `stream` of a seed is independent, so work can be split in any way.
    pub fn new(seed: u64, stream: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(stream);
        Self(generator)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    pub fn between(&mut self, low: usize, high: usize) -> usize {
        low + self.below(high - low + 1)
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        f64::from(self.0.next_u32()) < probability * (1u64 << 32) as f64
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// Makes each cell `between` the ends of `values` by a `chance` of `probability`, and else 0.
    /// It draws just as those calls would, but with no branch to mispredict for each cell.
    pub fn fill_some(&mut self, cells: &mut [u8], probability: f64, values: RangeInclusive<usize>) {
        let odds = (probability * (1u64 << 32) as f64).ceil() as u64;
        let (low, count) = (*values.start() as u64, values.count() as u64);
        let (mut at, mut is_chosen) = (0, false);
        while let Some(cell) = cells.get_mut(at) {
            let word = u64::from(self.0.next_u32());
            *cell = (low + ((word * count) >> 32)) as u8 * u8::from(is_chosen);
            is_chosen = !is_chosen & (word < odds);
            at += usize::from(!is_chosen);
        }
    }
}

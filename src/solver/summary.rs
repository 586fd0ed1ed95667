//! The spread of a set's sizes, answers and line lengths.

use super::Solved;
use crate::puzzle::tile;

/// How many boards have each size, answer and length of line. Its memory does not grow with them.
///
/// ```
/// use tilemax::{Batch, Request, Solver, Summary};
///
/// let batch = Batch::from_tiles(2, &[2, 2, 4, 0, 8, 0, 0, 0])?;
/// let results = Solver::new().run(&batch, &Request::new(5).lines(true))?;
/// let mut summary = Summary::default();
/// for (size, solved) in batch.sizes().zip(results.iter()) {
///     summary.add(size, &solved?);
/// }
/// assert_eq!(Vec::from_iter(summary.answers()), [(8, 2)]);
/// assert_eq!(Vec::from_iter(summary.lengths()), [(0, 1), (2, 1)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    sizes: Counts,
    ranks: Counts,
    lengths: Counts,
}

impl Summary {
    /// Counts a board of `size`. Its length is counted only if it has a line.
    #[inline]
    pub fn add(&mut self, size: usize, solved: &Solved) {
        self.sizes.add(size, 1);
        self.ranks.add(tile::rank_within(solved.answer()).into(), 1);
        if let Some(line) = solved.line() {
            self.lengths.add(line.len(), 1);
        }
    }

    /// Counts the boards of `other` too.
    pub fn merge(&mut self, other: &Self) {
        self.sizes.merge(&other.sizes);
        self.ranks.merge(&other.ranks);
        self.lengths.merge(&other.lengths);
    }

    /// The number of boards.
    pub fn boards(&self) -> u64 {
        self.sizes.0.iter().sum()
    }

    /// Each size that occurs, in rising order, with its number of boards.
    pub fn sizes(&self) -> impl Iterator<Item = (u64, u64)> {
        self.sizes.iter()
    }

    /// Each answer that occurs, likewise.
    pub fn answers(&self) -> impl Iterator<Item = (u64, u64)> {
        let ranks = self.ranks.iter();
        ranks.map(|(rank, boards)| (tile::value(rank as u8), boards))
    }

    /// Each length of line that occurs, likewise.
    pub fn lengths(&self) -> impl Iterator<Item = (u64, u64)> {
        self.lengths.iter()
    }
}

/// A count for each small number.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Counts(Vec<u64>);

impl Counts {
    #[inline]
    fn add(&mut self, value: usize, count: u64) {
        if value >= self.0.len() {
            self.0.resize(value + 1, 0);
        }
        self.0[value] += count;
    }

    fn merge(&mut self, other: &Self) {
        for (value, count) in other.iter() {
            self.add(value as usize, count);
        }
    }

    fn iter(&self) -> impl Iterator<Item = (u64, u64)> {
        let all = (0..).zip(self.0.iter().copied());
        all.filter(|&(_, count)| count > 0)
    }
}

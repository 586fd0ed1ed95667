//! How many boards a run still wants, and when to stop looking for them.

use std::ops::RangeInclusive;

/// Of the boards that are tried, a length in a balanced set must make at least one in so many.
const RAREST: u64 = 1 << 17;

/// A plain run has one class of boards. A balanced one has a class for each length of line.
pub(super) struct Quota {
    /// The length of the first class, in a balanced run.
    shortest: Option<usize>,
    classes: Vec<Class>,
    /// The boards after which a class that has not filled its `gain` is given up.
    window: u64,
    gain: u64,
}

struct Class {
    left: u64,
    /// The boards that it has taken since its window began, and all those that were tried.
    taken: u64,
    tried: u64,
}

impl Quota {
    /// If `count` does not divide evenly among the `lengths`, the shorter ones get a board more.
    pub fn new(count: u64, lengths: Option<RangeInclusive<usize>>, most_tried: u64) -> Self {
        let parts = lengths.clone().map_or(1, Iterator::count) as u64;
        let class = |part| Class {
            left: count / parts + u64::from(part < count % parts),
            taken: 0,
            tried: 0,
        };
        let window = most_tried.max(32 * parts);
        Self {
            shortest: lengths.as_ref().map(|lengths| *lengths.start()),
            classes: (0..parts).map(class).collect(),
            window,
            gain: lengths.map_or(1, |_| window.div_ceil(RAREST)),
        }
    }

    /// The boards that are still wanted.
    pub fn left(&self) -> u64 {
        self.classes.iter().map(|class| class.left).sum()
    }

    /// The most boards that any class has waited for.
    pub fn waited(&self) -> u64 {
        self.classes
            .iter()
            .map(|class| class.tried)
            .max()
            .unwrap_or(0)
    }

    /// Takes a board whose best line has `length` moves, if one is wanted and it `is_new`.
    pub fn take(&mut self, length: impl FnOnce() -> usize, is_new: impl FnOnce() -> bool) -> bool {
        let class = &mut self.classes[self.shortest.map_or(0, |shortest| length() - shortest)];
        let is_taken = class.left > 0 && is_new();
        (class.left, class.taken) = (
            class.left - u64::from(is_taken),
            class.taken + u64::from(is_taken),
        );
        is_taken
    }

    /// Takes `count` boards at once, if it wants them all whatever their lengths.
    pub fn take_all(&mut self, count: u64) -> bool {
        let is_taken = self.shortest.is_none() && count <= self.left();
        if is_taken {
            self.classes[0].left -= count;
            self.classes[0].taken += count;
        }
        is_taken
    }

    /// Notes that `boards` more were tried, after any of them were taken.
    pub fn add_tried(&mut self, boards: u64) {
        for class in &mut self.classes {
            match class.left == 0 || class.taken >= self.gain {
                true => (class.taken, class.tried) = (0, 0),
                false => class.tried += boards,
            }
        }
    }

    pub fn is_over(&self) -> bool {
        self.left() == 0 || self.waited() >= self.window
    }

    /// The lengths that a balanced run has given up on.
    pub fn rare_lengths(&self) -> Option<Vec<usize>> {
        let classes = (self.shortest?..).zip(&self.classes);
        Some(
            classes
                .filter(|(_, class)| class.tried >= self.window)
                .map(|it| it.0)
                .collect(),
        )
    }
}

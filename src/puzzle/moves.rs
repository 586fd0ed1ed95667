//! A line as the limited searches hold it.

use std::fmt;

use super::{Direction, MAX_DEPTH};

/// At most [`MAX_DEPTH`] moves, ordered as best lines are chosen: shorter first, then by [`Direction`].
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
// Without padding, a solution takes half the memory.
#[repr(Rust, packed)]
pub(crate) struct Moves {
    len: u8,
    /// Two bits a move, the first move highest, and zeros after the last.
    bits: u32,
}

impl Moves {
    /// The first `len` moves of `bits`.
    #[inline]
    pub(crate) fn from_bits(bits: u32, len: u8) -> Self {
        debug_assert!(len <= MAX_DEPTH);
        Self {
            len,
            bits: bits & !(u64::from(u32::MAX) >> (2 * len)) as u32,
        }
    }

    /// Its moves before `step`.
    #[inline]
    pub(crate) fn before(self, step: usize) -> Self {
        Self::from_bits(self.bits, step as u8)
    }

    /// This line and then `direction`.
    #[inline]
    pub(crate) fn then(self, direction: Direction) -> Self {
        self.followed_by(Self::from_bits((direction as u32) << 30, 1))
    }

    #[inline]
    pub(crate) fn followed_by(self, rest: Self) -> Self {
        Self::from_bits(
            self.bits | (u64::from(rest.bits) >> (2 * self.len)) as u32,
            self.len + rest.len,
        )
    }

    #[inline]
    pub fn len(self) -> usize {
        self.len.into()
    }

    pub fn is_empty(self) -> bool {
        self.len == 0
    }

    #[inline]
    pub fn at(self, step: usize) -> Direction {
        Direction::ALL[(self.bits << (2 * step) >> 30) as usize]
    }

    pub fn iter(self) -> impl ExactSizeIterator<Item = Direction> + Clone {
        (0..self.len()).map(move |step| self.at(step))
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.into_line().fmt(formatter)
    }
}

impl fmt::Debug for Moves {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Moves({self})")
    }
}

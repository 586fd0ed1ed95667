//! A short line of moves.

use std::fmt;
use std::str::FromStr;

use super::{Direction, MAX_DEPTH};
use crate::names::serde_as_text;

/// A line of at most [`MAX_DEPTH`] moves. It displays as letters, such as `LUR`, and parses
/// from them.
///
/// Lines are ordered as best lines are chosen: shorter first, then by [`Direction`].
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
// Without padding, a solution takes half the memory.
#[repr(Rust, packed)]
pub struct Moves {
    len: u8,
    /// Two bits a move, the first move highest, and zeros after the last.
    bits: u32,
}

impl Moves {
    /// The first `len` moves of `bits`.
    pub(crate) fn from_bits(bits: u32, len: u8) -> Self {
        debug_assert!(len <= MAX_DEPTH);
        Self {
            len,
            bits: bits & !(u64::from(u32::MAX) >> (2 * len)) as u32,
        }
    }

    /// This line and then `direction`.
    pub(crate) fn then(self, direction: Direction) -> Self {
        self.followed_by(Self::from_bits((direction as u32) << 30, 1))
    }

    pub(crate) fn followed_by(self, rest: Self) -> Self {
        Self::from_bits(
            self.bits | (u64::from(rest.bits) >> (2 * self.len)) as u32,
            self.len + rest.len,
        )
    }

    /// The number of moves.
    pub fn len(self) -> usize {
        self.len.into()
    }

    /// Whether there is no move.
    pub fn is_empty(self) -> bool {
        self.len == 0
    }

    /// The moves, first to last.
    pub fn iter(self) -> impl ExactSizeIterator<Item = Direction> + Clone {
        self.into_iter()
    }
}

/// The moves of a [`Moves`], first to last.
#[derive(Clone, Debug)]
pub struct MovesIter(Moves);

impl Iterator for MovesIter {
    type Item = Direction;

    #[inline]
    fn next(&mut self) -> Option<Direction> {
        let Moves { len, bits } = self.0;
        self.0 = Moves {
            len: len.checked_sub(1)?,
            bits: bits << 2,
        };
        Some(Direction::ALL[(bits >> 30) as usize])
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl ExactSizeIterator for MovesIter {}
impl std::iter::FusedIterator for MovesIter {}

impl IntoIterator for Moves {
    type Item = Direction;
    type IntoIter = MovesIter;

    fn into_iter(self) -> MovesIter {
        MovesIter(self)
    }
}

impl IntoIterator for &Moves {
    type Item = Direction;
    type IntoIter = MovesIter;

    fn into_iter(self) -> MovesIter {
        MovesIter(*self)
    }
}

/// Why some text is not a line of [`Moves`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MovesError {
    /// A character is no move.
    #[error("{0:?} is not one of U, D, L and R")]
    Letter(char),
    /// There are more than [`MAX_DEPTH`] moves.
    #[error("a line has at most {MAX_DEPTH} moves")]
    TooLong,
}

impl Direction {
    /// Any number of moves, as letters in either case. Spaces and commas are passed over, and `-`
    /// by itself is no move, as the command line prints it.
    pub fn parse_line(text: &str) -> Result<Vec<Self>, MovesError> {
        let is_empty = text.trim() == "-";
        let letters = text
            .chars()
            .filter(|&letter| !(is_empty || letter.is_whitespace() || letter == ','));
        letters
            .map(|letter| Self::from_letter(letter).ok_or(MovesError::Letter(letter)))
            .collect()
    }
}

impl FromStr for Moves {
    type Err = MovesError;

    /// Reads what [`Direction::parse_line`] does, up to the limit.
    fn from_str(text: &str) -> Result<Self, MovesError> {
        let line = Direction::parse_line(text)?;
        if line.len() > MAX_DEPTH.into() {
            return Err(MovesError::TooLong);
        }
        Ok(line.into_iter().fold(Self::default(), Self::then))
    }
}

serde_as_text!(Moves);

impl fmt::Display for Moves {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.iter().map(Direction::letter).collect::<String>())
    }
}

impl fmt::Debug for Moves {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Moves({self})")
    }
}

//! One move, and a short line of them.

use std::fmt::{self, Write};

use super::MAX_DEPTH;

/// The wall that a move slides the tiles toward. The order is the one that breaks ties.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// Toward the first row.
    Up,
    /// Toward the last row.
    Down,
    /// Toward the first column.
    Left,
    /// Toward the last column.
    Right,
}

impl Direction {
    /// Every direction, in order.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// `U`, `D`, `L` or `R`.
    pub fn letter(self) -> char {
        ['U', 'D', 'L', 'R'][self as usize]
    }

    /// The direction that `letter` stands for, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|direction| direction.letter() == letter.to_ascii_uppercase())
    }

    /// Whether the move runs along rows.
    pub fn is_horizontal(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }

    /// The row and column of the cell `step` cells from this wall, in row or column `line` of a
    /// board `size` cells wide.
    ///
    /// # Panics
    /// If `step` is not less than `size`.
    pub fn cell(self, size: usize, line: usize, step: usize) -> (usize, usize) {
        assert!(step < size, "step {step} is off a board of size {size}");
        match self {
            Self::Up => (step, line),
            Self::Down => (size - 1 - step, line),
            Self::Left => (line, step),
            Self::Right => (line, size - 1 - step),
        }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_char(self.letter())
    }
}

/// A line of at most [`MAX_DEPTH`] moves. It displays as letters, such as `LUR`.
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
        (0..self.len).map(move |index| Direction::ALL[(self.bits >> (30 - 2 * index) & 3) as usize])
    }
}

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

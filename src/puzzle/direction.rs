//! One move.

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::names::{self, ParseError, serde_as_text};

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
    #[inline]
    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        // A table, since no branch can predict the next letter of a line.
        const BY_LETTER: [Option<Direction>; 128] = {
            let mut table = [None; 128];
            let mut index = 0;
            while index < 8 {
                table[b"UDLRudlr"[index] as usize] = Some(Direction::ALL[index % 4]);
                index += 1;
            }
            table
        };
        *BY_LETTER.get(letter as usize)?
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
    pub(crate) fn cell(self, size: usize, line: usize, step: usize) -> (usize, usize) {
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

impl FromStr for Direction {
    type Err = ParseError;

    /// Reads its letter, in either case.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        names::parse(text, &Self::ALL, |direction| {
            ["U", "D", "L", "R"][direction as usize]
        })
    }
}

serde_as_text!(Direction);

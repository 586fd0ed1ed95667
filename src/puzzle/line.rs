//! A line of moves, and how people and programs write one.

use std::fmt;
use std::str::FromStr;

use super::{Direction, MAX_DEPTH, Moves};
use crate::names::{ParseError, serde_as_text};

/// A sequence of moves. It displays as letters, such as `LUR`, and so as nothing if it has no move.
///
/// It parses from letters, words or arrows, in either case, with or without marks between them.
/// Nothing, `-` and `[]` are the line with no move.
///
/// ```
/// use tilemax::Line;
///
/// for text in ["LU", "l, u", "Left -> Up", "[\"LEFT\", \"UP\"]", "←↑"] {
///     assert_eq!(text.parse::<Line>()?.to_string(), "LU");
/// }
/// assert!("left, I think".parse::<Line>().is_err());
/// # Ok::<(), tilemax::ParseError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Line(Steps);

/// Only a line that is too long to be packed is listed, so equal lines are stored alike.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Steps {
    Packed(Moves),
    Listed(Box<[Direction]>),
}

impl Line {
    /// The number of moves.
    #[inline]
    pub fn len(&self) -> usize {
        match &self.0 {
            Steps::Packed(moves) => moves.len(),
            Steps::Listed(moves) => moves.len(),
        }
    }

    /// Whether there is no move.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The moves, first to last.
    #[inline]
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Direction> + ExactSizeIterator + Clone {
        (0..self.len()).map(|step| self.at(step))
    }

    /// The move at `step`, from 0, which must be there.
    #[inline]
    pub(crate) fn at(&self, step: usize) -> Direction {
        match &self.0 {
            Steps::Packed(moves) => moves.at(step),
            Steps::Listed(moves) => moves[step],
        }
    }

    /// Its moves before `step`, and then `other`.
    #[inline]
    pub(crate) fn forked(&self, step: usize, other: Direction) -> Self {
        match &self.0 {
            Steps::Packed(moves) => moves.before(step).then(other).into_line(),
            Steps::Listed(_) => self.moves().take(step).chain([other]).collect(),
        }
    }

    /// The letter of each move, in ASCII.
    #[inline]
    pub(crate) fn letters(&self) -> impl Iterator<Item = u8> {
        self.moves().map(|step| step.letter() as u8)
    }
}

impl Default for Line {
    fn default() -> Self {
        Moves::default().into_line()
    }
}

impl Moves {
    #[inline]
    pub(crate) fn into_line(self) -> Line {
        Line(Steps::Packed(self))
    }
}

impl FromIterator<Direction> for Line {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Direction>>(moves: I) -> Self {
        let mut moves = moves.into_iter().fuse();
        let start = moves
            .by_ref()
            .take(MAX_DEPTH.into())
            .fold(Moves::default(), Moves::then);
        Self(match moves.next() {
            None => Steps::Packed(start),
            Some(next) => Steps::Listed(start.iter().chain([next]).chain(moves).collect()),
        })
    }
}

impl IntoIterator for &Line {
    type Item = Direction;
    type IntoIter = std::vec::IntoIter<Direction>;

    fn into_iter(self) -> Self::IntoIter {
        Vec::from_iter(self.moves()).into_iter()
    }
}

impl IntoIterator for Line {
    type Item = Direction;
    type IntoIter = std::vec::IntoIter<Direction>;

    fn into_iter(self) -> Self::IntoIter {
        (&self).into_iter()
    }
}

impl FromStr for Line {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let letter = |byte: u8| Direction::from_letter(byte.into());
        if let Some(line) = text.bytes().map(letter).collect() {
            return Ok(line);
        }
        let mut moves = Vec::new();
        // Among letters or words, this arrow only parts one move from the next.
        let has_letters = text.contains(|letter: char| letter.is_ascii_alphabetic());
        for part in text.split(|letter| has_letters && letter == '→') {
            let before = moves.len();
            for word in part.split(is_mark) {
                read_word(word, has_letters, &mut moves)?;
            }
            if moves.len() == before && !matches!(text.trim(), "" | "-" | "[]") {
                return Err(ParseError::not_a_move(text));
            }
        }
        Ok(moves.into_iter().collect())
    }
}

/// Whether `letter` may stand between moves or around them. U+FE0F makes an arrow an emoji.
fn is_mark(letter: char) -> bool {
    letter.is_whitespace() || ",;.|/->[]()\"'`*\u{fe0f}".contains(letter)
}

/// Adds the moves that are run together in `word`.
fn read_word(word: &str, has_letters: bool, moves: &mut Vec<Direction>) -> Result<(), ParseError> {
    const SPELLED: [[&str; 2]; 4] = [["up", "u"], ["down", "d"], ["left", "l"], ["right", "r"]];
    const DRAWN: [[&str; 2]; 4] = [["↑", "⬆"], ["↓", "⬇"], ["←", "⬅"], ["→", "➡"]];
    let (names, mut rest) = (if has_letters { SPELLED } else { DRAWN }, word);
    while !rest.is_empty() {
        let starts = |name: &&str| {
            rest.get(..name.len())
                .is_some_and(|it| it.eq_ignore_ascii_case(name))
        };
        let named = |(direction, names): (_, [&'static str; 2])| {
            Some((direction, names.into_iter().find(starts)?))
        };
        let found = Direction::ALL.into_iter().zip(names).find_map(named);
        let (direction, name) = found.ok_or_else(|| ParseError::not_a_move(word))?;
        moves.push(direction);
        rest = &rest[name.len()..];
    }
    Ok(())
}

impl Direction {
    /// Reads a [`Line`], as [`str::parse`] does.
    pub fn parse_line(text: &str) -> Result<Line, ParseError> {
        text.parse()
    }
}

impl fmt::Display for Line {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&String::from_iter(self.moves().map(Direction::letter)))
    }
}

impl fmt::Debug for Line {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Line({self})")
    }
}

serde_as_text!(Line);

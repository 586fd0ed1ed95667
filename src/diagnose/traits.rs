//! What a line of moves asks of a program: which moves it plays, and which kinds of row they meet.

use std::collections::BTreeSet;

use super::area::Area;
use super::case::Case;
use super::parts::word;
use crate::puzzle::{Board, Direction};

/// From this tile up, Java's `==` and a signed byte both fail.
const LARGE_TILE: u64 = 128;
/// The moves that are played to list a board's best lines, before it is given up.
const MOST_MOVES_PLAYED: usize = 3000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum RowKind {
    Gap,
    Three,
    TwoPairs,
    BesideDouble,
    TileBehindMerge,
    LargeTile,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Trait {
    Repeats,
    Reverses,
    StaysOnAxis,
    MergesNothing,
    /// The largest tile does not grow in its first move.
    StartsSlowly,
    Plays(Direction),
    PlaysAt(usize, Direction),
    Follows(Direction, Direction),
    Meets(RowKind, Option<Direction>),
}

impl RowKind {
    pub const ALL: [Self; 6] = [
        Self::Gap,
        Self::Three,
        Self::TwoPairs,
        Self::BesideDouble,
        Self::TileBehindMerge,
        Self::LargeTile,
    ];

    /// The kinds that `cells`, counted from the wall, are of.
    fn of(cells: &[u64]) -> impl Iterator<Item = Self> + use<> {
        let tiles = Vec::from_iter(
            (0..)
                .zip(cells.iter().copied())
                .filter(|&(_, tile)| tile != 0),
        );
        let tile = |index: usize| tiles.get(index).map(|&(_, tile)| tile);
        let (mut kinds, mut index, mut merges) = (Vec::new(), 0, 0);
        while let Some(&[(place, first), (next_place, second), ..]) = tiles.get(index..) {
            if first == second {
                merges += 1;
                let neighbours = [tile(index.wrapping_sub(1)), tile(index + 2)];
                let found = [
                    next_place > place + 1usize,
                    tile(index + 2) == Some(first),
                    merges > 1,
                    neighbours.contains(&Some(2 * first)),
                    tile(index + 2).is_some(),
                    first >= LARGE_TILE,
                ];
                kinds.extend(
                    Self::ALL
                        .into_iter()
                        .zip(found)
                        .filter_map(|(kind, is)| is.then_some(kind)),
                );
            }
            index += 1 + usize::from(first == second);
        }
        kinds.into_iter()
    }

    fn words(self) -> &'static str {
        match self {
            Self::Gap => "across a gap",
            Self::Three => "in a run of three",
            Self::TwoPairs => "two pairs in one line",
            Self::BesideDouble => "a pair beside its own double",
            Self::TileBehindMerge => "a pair with a tile behind it",
            Self::LargeTile => "tiles of 128 or more",
        }
    }
}

impl Trait {
    /// The traits that every best line of `case` has, unless there are too many lines to try.
    pub fn needed_for(case: &Case) -> Option<BTreeSet<Self>> {
        let (answer, length) = (case.solution.answer(), case.solution.moves().len());
        let (mut waiting, mut shared) =
            (vec![(case.board.clone(), Vec::new())], None::<BTreeSet<_>>);
        for _ in 0..MOST_MOVES_PLAYED / Direction::ALL.len() {
            let Some((board, line)) = waiting.pop() else {
                return shared;
            };
            for direction in Direction::ALL {
                let (after, line) = (board.slide(direction), [&line[..], &[direction]].concat());
                let useful = after
                    .tiles()
                    .filter(|tile| tile << (length - line.len()) >= answer);
                if after == board || useful.sum::<u64>() < answer {
                    continue;
                } else if line.len() < length {
                    waiting.push((after, line));
                } else {
                    let traits = Self::of_line(&case.board, &line);
                    shared = Some(&traits & shared.as_ref().unwrap_or(&traits));
                }
            }
        }
        None
    }

    fn of_line(board: &Board, line: &[Direction]) -> BTreeSet<Self> {
        let (mut board, mut traits, size) = (board.clone(), BTreeSet::new(), board.size());
        for (index, &step) in line.iter().enumerate() {
            let (rows, after) = (board.to_rows(), board.slide(step));
            for number in 0..size {
                let cells = (0..size).map(|from_wall| step.cell(size, number, from_wall));
                for kind in RowKind::of(&Vec::from_iter(
                    cells.map(|(row, column)| rows[row][column]),
                )) {
                    traits.extend([Self::Meets(kind, None), Self::Meets(kind, Some(step))]);
                }
            }
            traits
                .extend((after.tile_count() == board.tile_count()).then_some(Self::MergesNothing));
            traits.extend(
                (index == 0 && after.largest() == board.largest()).then_some(Self::StartsSlowly),
            );
            traits.extend([Self::Plays(step), Self::PlaysAt(index, step)]);
            if let Some(&before) = line.get(index.wrapping_sub(1)) {
                traits.insert(Self::Follows(before, step));
                if before.is_horizontal() == step.is_horizontal() {
                    let kind = if step == before {
                        Self::Repeats
                    } else {
                        Self::Reverses
                    };
                    traits.extend([Self::StaysOnAxis, kind]);
                }
            }
            board = after;
        }
        traits
    }

    /// Where a program that fails only with this trait has its fault, given whether it `always`
    /// fails then. A line that is not tried is always missed, while a wrong row may be harmless.
    pub fn area(self, always: bool) -> Option<Area> {
        match self {
            Self::Meets(..) => Some(Area::Slide),
            // That direction may be left out, or its slide may be badly wrong.
            Self::Plays(_) => None,
            _ => always.then_some(Area::Search),
        }
    }

    /// What a line with this trait does.
    pub fn words(self) -> String {
        match self {
            Self::Repeats => "plays one direction twice running".into(),
            Self::Reverses => "plays a direction and then its opposite".into(),
            Self::StaysOnAxis => "plays two moves running on one axis".into(),
            Self::MergesNothing => "has a move that merges nothing".into(),
            Self::StartsSlowly => "starts with a move that makes no larger tile".into(),
            Self::Plays(step) => format!("moves {}", word(step)),
            Self::PlaysAt(index, step) => format!("has {} as move {}", word(step), index + 1),
            Self::Follows(first, second) => {
                format!("moves {} and then {}", word(first), word(second))
            }
            Self::Meets(kind, None) => format!("merges {}", kind.words()),
            Self::Meets(kind, Some(step)) => {
                format!("merges {} while moving {}", kind.words(), word(step))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::RowKind::{self, *};

    #[test]
    fn a_row_is_of_the_kinds_that_its_merges_meet() {
        for (row, kinds) in [
            (&[2, 4, 0, 2][..], &[][..]),
            (&[0, 2, 2, 0], &[]),
            (&[2, 0, 2, 0], &[Gap]),
            (&[2, 2, 2, 0], &[Three, TileBehindMerge]),
            (&[2, 2, 8, 8], &[TileBehindMerge, TwoPairs]),
            (&[256, 128, 128], &[BesideDouble, LargeTile]),
        ] {
            assert_eq!(Vec::from_iter(RowKind::of(row)), kinds, "{row:?}");
        }
    }
}

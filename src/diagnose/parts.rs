//! The parts of a solution, beside its slide, each done rightly or in a way that people get wrong.

use crate::puzzle::Direction;

/// A set of directions, a bit each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Directions(u8);

impl Directions {
    pub const ALL: Self = Self(0b1111);

    /// Every set but the empty one, the likeliest to share a mistake first.
    pub fn every_set() -> impl Iterator<Item = Self> {
        let sets_of = |count| (1..=15u8).filter(move |set| set.count_ones() == count);
        [4, 1, 2, 3].into_iter().flat_map(sets_of).map(Self)
    }

    pub fn contains(self, direction: Direction) -> bool {
        self.0 >> direction as u8 & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = Direction> {
        let all = Direction::ALL.into_iter();
        all.filter(move |&direction| self.contains(direction))
    }
}

/// The order in which a program tries the directions.
pub(super) type MoveOrder = [Direction; 4];

pub(super) fn every_order() -> impl Iterator<Item = MoveOrder> {
    let order = |digits: usize| [6, 4, 2, 0].map(|shift| Direction::ALL[digits >> shift & 3]);
    let is_whole = |order: &MoveOrder| Direction::ALL.iter().all(|step| order.contains(step));
    (0..256).map(order).filter(is_whole)
}

/// What one branch of the search leaves to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    Nothing,
    /// Its board.
    Shared,
    /// The board that was last saved, at whatever depth.
    OneBackup,
    /// The board after its first move.
    SiblingChain,
    /// The boards that it met, never to be searched again.
    Visited {
        marks_leaves: bool,
    },
}

/// Which lines are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lines {
    All,
    OneMoveFewer,
    OneMoveMore,
    /// A bound prunes one doubling too early.
    EarlyBound,
    Without(Direction),
    OnlyMerging,
    NoRepeat {
        plays_idle_moves: bool,
    },
}

/// How the maximum is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scoring {
    Everywhere,
    Merges,
    /// Only at the last depth, which idle moves do not lead to.
    Leaves,
    /// The largest tile of the row that sorts last.
    GreatestRow {
        only_at_leaves: bool,
    },
    NothingAtSizeOne,
    /// Tiles are 16 bits wide.
    NarrowTiles,
    /// Only the result is.
    NarrowResult,
}

pub(super) fn word(direction: Direction) -> &'static str {
    ["up", "down", "left", "right"][direction as usize]
}

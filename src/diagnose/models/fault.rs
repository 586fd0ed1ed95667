//! The list of known mistakes.

use super::slide::{Directions, WRONG_SLIDES, WrongSlide};
use super::{Area, Style};
use crate::puzzle::Direction;

/// The one thing that a mistaken program does wrong. `english.rs` describes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    /// The moves in these directions slide wrongly.
    Slide(WrongSlide, Directions),

    // How the maximum is read.
    ZeroAtSizeOne,
    MergeOnlyMax,
    LeafOnlyScore,
    /// Tiles are 16 bits wide.
    NarrowTiles,
    /// Only the result is.
    NarrowResult,
    GreatestRow {
        only_at_leaves: bool,
    },

    // Which lines are tried.
    MergeRequired,
    OneMoveFewer,
    OneMoveMore,
    EarlyBound,
    NoRepeat {
        plays_idle_moves: bool,
    },
    MissingDirection(Direction),

    // What one branch of the search leaves to the next.
    SharedBoard,
    OneBackup,
    SiblingChain,
    ShortRestore(Edges),
    VisitedSet {
        marks_leaves: bool,
    },
}

/// What a copy leaves out when a loop is one short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Edges {
    /// The last row or column, or else the first.
    pub is_last: bool,
    pub row: bool,
    pub column: bool,
}

// Reports name mistakes in the order of these tables, with the wrong slides between the two.

#[rustfmt::skip]
const SCORES_AND_LINES: &[(&str, Fault)] = &[
    ("size-one", Fault::ZeroAtSizeOne),
    ("merge-only-max", Fault::MergeOnlyMax),
    ("leaf-only-score", Fault::LeafOnlyScore),
    ("narrow-integer", Fault::NarrowTiles),
    ("narrow-integer", Fault::NarrowResult),
    ("greatest-row", Fault::GreatestRow { only_at_leaves: true }),
    ("greatest-row", Fault::GreatestRow { only_at_leaves: false }),
    ("merge-required", Fault::MergeRequired),
    ("too-few-moves", Fault::OneMoveFewer),
    ("too-many-moves", Fault::OneMoveMore),
    ("too-few-moves", Fault::EarlyBound),
    ("no-repeat", Fault::NoRepeat { plays_idle_moves: true }),
    ("no-repeat", Fault::NoRepeat { plays_idle_moves: false }),
    ("missing-direction", Fault::MissingDirection(Direction::Up)),
    ("missing-direction", Fault::MissingDirection(Direction::Down)),
    ("missing-direction", Fault::MissingDirection(Direction::Left)),
    ("missing-direction", Fault::MissingDirection(Direction::Right)),
];

#[rustfmt::skip]
const LEAKED_STATE: &[(&str, Fault)] = &[
    ("shared-board", Fault::SharedBoard),
    ("one-backup", Fault::OneBackup),
    ("sibling-chain", Fault::SiblingChain),
    ("short-restore", Fault::ShortRestore(Edges { is_last: true, row: true, column: false })),
    ("short-restore", Fault::ShortRestore(Edges { is_last: true, row: false, column: true })),
    ("short-restore", Fault::ShortRestore(Edges { is_last: true, row: true, column: true })),
    ("short-restore", Fault::ShortRestore(Edges { is_last: false, row: true, column: false })),
    ("short-restore", Fault::ShortRestore(Edges { is_last: false, row: false, column: true })),
    ("short-restore", Fault::ShortRestore(Edges { is_last: false, row: true, column: true })),
    ("visited-set", Fault::VisitedSet { marks_leaves: true }),
    ("visited-set", Fault::VisitedSet { marks_leaves: false }),
];

impl Fault {
    /// Each fault, after the name of its mistake.
    pub(super) fn all() -> impl Iterator<Item = (&'static str, Self)> {
        let slides = Directions::every_set().flat_map(|directions| {
            let slides = WRONG_SLIDES.iter();
            slides.map(move |&(name, slide)| (name, Self::Slide(slide, directions)))
        });
        let first = SCORES_AND_LINES.iter().copied();
        first.chain(slides).chain(LEAKED_STATE.iter().copied())
    }

    pub(super) fn area(self) -> Area {
        use Fault::*;
        match self {
            Slide(..) => Area::Slide,
            ZeroAtSizeOne | MergeOnlyMax | LeafOnlyScore | GreatestRow { .. } => Area::Score,
            NarrowTiles | NarrowResult => Area::Score,
            MergeRequired | NoRepeat { .. } | MissingDirection(_) => Area::Search,
            OneMoveFewer | OneMoveMore | EarlyBound => Area::Search,
            SharedBoard | OneBackup | SiblingChain => Area::Search,
            ShortRestore(_) | VisitedSet { .. } => Area::Search,
        }
    }

    pub(super) fn wrong_slide(self) -> Option<(WrongSlide, Directions)> {
        match self {
            Self::Slide(slide, directions) => Some((slide, directions)),
            _ => None,
        }
    }

    pub(super) fn leaks_state(self) -> bool {
        LEAKED_STATE.iter().any(|&(_, fault)| fault == self)
    }

    /// The styles of program in which it gives different answers.
    pub(super) fn styles(self) -> Vec<Style> {
        let order_matters = self.leaks_state() || self == Self::EarlyBound;
        let mut styles = match order_matters {
            true => Vec::from_iter(Style::in_each_order()),
            false => vec![Style::PLAIN],
        };
        if order_matters || matches!(self, Self::GreatestRow { .. } | Self::MissingDirection(_)) {
            styles.extend(Style::turning(order_matters));
        }
        styles
    }
}

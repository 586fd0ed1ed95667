//! A model of each mistake that people's solutions are known to make: a right solution with one
//! part changed.
//!
//! | To add | Give it a variant and a row of the table in | And play it in |
//! |---|---|---|
//! | A wrong slide | `slide.rs` | `slide.rs` |
//! | Any other mistake | `fault.rs` | `search.rs` |
//!
//! The compiler then asks for the rest: its English, its Korean, and in `departure.rs` the move at
//! which a mistake other than a slide shows. `Fault::styles` says in which styles of program it differs.

mod departure;
mod fault;
mod search;
mod slide;
mod style;

use std::collections::HashSet;

pub(crate) use departure::{Departure, MoveProblem, Step, WrongLine};
pub(crate) use fault::{Edges, Fault};
pub(crate) use slide::{Directions, WrongSlide};
pub(super) use style::Style;

use super::case::Case;
use crate::puzzle::{Board, Direction};

/// One form of a mistake that people's solutions are known to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake {
    name: &'static str,
    pub(crate) fault: Fault,
    pub(crate) style: Style,
}

impl Mistake {
    /// Its name, such as `wrong-end`, which its other forms share.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// What this form does wrong, as a clause.
    pub fn description(self) -> String {
        self.to_string()
    }

    /// The direction, if this form concerns only one.
    pub fn direction(self) -> Option<Direction> {
        match self.fault {
            Fault::MissingDirection(direction) if !self.style.turns() => Some(direction),
            Fault::Slide(_, directions) if directions.count() == 1 => directions.iter().next(),
            _ => None,
        }
    }

    /// The first move at which it departs from the rules on `case`, in words. It is `None` if the
    /// mistake does not change that case's answer, or if that cannot be told.
    pub fn departure(self, case: &Case) -> Option<String> {
        Some(Departure::find(self, case)?.to_string())
    }

    /// The board just before the move of [`Mistake::departure`], if that is a wrong slide after
    /// other moves.
    pub(crate) fn board_at_departure(self, case: &Case) -> Option<Board> {
        Departure::find(self, case)?.board().cloned()
    }

    /// The part of a solution that it is in, unless a faulty slide gives the very same answers.
    pub(super) fn area(self) -> Option<Area> {
        match self.fault {
            Fault::ZeroAtSizeOne => None,
            Fault::MissingDirection(_) if !self.style.turns() => None,
            fault => Some(fault.area()),
        }
    }

    /// A rough guess at how often people make it, beside the other mistakes.
    pub(super) fn commonness(self) -> u32 {
        use {Fault::*, WrongSlide::*};
        match self.fault {
            Slide(DoubleMerge | WrongEnd, _) | SharedBoard | MergeOnlyMax => 8,
            Slide(Cascade | CascadeBothWays | NoGapMerge | StaleCells | StaleTiles, _) => 4,
            OneBackup | SiblingChain | OneMoveFewer | OneMoveMore | EarlyBound => 4,
            ZeroAtSizeOne | LeafOnlyScore | GreatestRow { .. } => 4,
            _ => 2,
        }
    }

    /// The same for this form, beside the other forms of its mistake.
    pub(super) fn weight(self) -> u32 {
        match self.fault {
            Fault::Slide(_, Directions::ALL) => 32,
            Fault::Slide(_, directions) if directions.count() == 1 => 4,
            _ => 1,
        }
    }

    /// Every form of every mistake, the likelier forms first.
    pub(super) fn all() -> Vec<Self> {
        let in_each_style = |(name, fault): (_, Fault)| {
            let styles = fault.styles().into_iter();
            styles.map(move |style| Self { name, fault, style })
        };
        Fault::all().flat_map(in_each_style).collect()
    }

    /// The forms for which a test set needs a case. A slide that is wrong in two or three
    /// directions is left to the cases for one direction and for all four.
    pub(super) fn principal() -> Vec<Self> {
        let mut all = Self::all();
        all.retain(
            |one| !matches!(one.fault, Fault::Slide(_, set) if matches!(set.count(), 2 | 3)),
        );
        all
    }

    /// Those of them for which `suite` chooses its cases. Adding one would change every seed's suite.
    pub(super) fn for_suite() -> Vec<Self> {
        let mut some = Self::principal();
        some.retain(|one| !one.style.turns() && !matches!(one.fault, Fault::ShortRestore(_)));
        some
    }

    /// The first form of each name, in order.
    pub(super) fn one_of_each(mistakes: &[Self]) -> Vec<Self> {
        let mut names = HashSet::new();
        let firsts = mistakes.iter().filter(|one| names.insert(one.name));
        firsts.copied().collect()
    }
}

/// Where to look for a fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub(crate) enum Area {
    /// The result of one move.
    Slide,
    /// Which lines are tried, or state that leaks between them.
    Search,
    /// How the maximum is read.
    Score,
}

impl Area {
    /// `slide`, `search` or `score`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Slide => "slide",
            Self::Search => "search",
            Self::Score => "score",
        }
    }
}

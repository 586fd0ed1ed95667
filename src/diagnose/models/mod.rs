//! A model of each mistake that people's solutions are known to make: a right solution with one
//! part changed.
//!
//! | To add | Give it a variant and a row of the table in | And play it in |
//! |---|---|---|
//! | A wrong slide | `slide.rs` | `slide.rs` |
//! | Any other mistake | `fault.rs` | `search.rs` |
//!
//! The compiler then asks for the rest: its English, its Korean, and in `departure.rs` the move at
//! which a mistake other than a slide shows.

mod departure;
mod fault;
mod search;
mod slide;

use std::collections::HashSet;

pub(crate) use departure::{Departure, MoveProblem, Step, WrongLine};
pub(crate) use fault::Fault;
pub(crate) use slide::{Directions, WrongSlide};

use super::case::Case;
use crate::parallel::Pool;
use crate::puzzle::{Board, Direction};

/// One form of a mistake that people's solutions are known to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake {
    name: &'static str,
    pub(crate) fault: Fault,
    /// The order in which the program tries the directions.
    pub(super) order: [Direction; 4],
}

impl Mistake {
    /// Its name, such as `wrong-end`, which its other forms share.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// What this form does wrong, as a clause.
    pub fn description(self) -> String {
        self.fault.to_string()
    }

    /// The direction, if this form concerns only one.
    pub fn direction(self) -> Option<Direction> {
        match self.fault {
            Fault::MissingDirection(direction) => Some(direction),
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

    /// The part of a solution that it is in.
    pub(crate) fn area(self) -> Area {
        self.fault.area()
    }

    /// Every form of every mistake, the likelier forms first.
    pub(super) fn all() -> Vec<Self> {
        let in_each_order = |(name, fault): (_, Fault)| {
            let orders = fault.orders().into_iter();
            orders.map(move |order| Self { name, fault, order })
        };
        Fault::all().flat_map(in_each_order).collect()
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

/// The known mistakes that give some answer on one board.
#[derive(Clone, Debug)]
pub(crate) struct Blame {
    mistakes: Vec<Mistake>,
    is_complete: bool,
}

impl Blame {
    /// The likeliest form of each.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }

    /// Whether every mistake was tried. Some cost too much on a large board at a great depth.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }
}

impl Case {
    /// The known mistakes that give the wrong answer `got`. The right answer has none.
    pub(crate) fn blame(&self, got: i64) -> Blame {
        let mut suspects = Mistake::all();
        if got == self.answer() {
            suspects.clear();
        }
        let outputs = Pool::new(None).map(&suspects, |suspect| suspect.prints(self));
        let mut each_output = outputs.iter();
        suspects.retain(|_| each_output.next() == Some(&Some(got)));
        Blame {
            mistakes: Mistake::one_of_each(&suspects),
            is_complete: !outputs.contains(&None),
        }
    }
}

//! The known mistakes, as callers see them.

use super::area::Area;
use super::case::Case;
use super::departure::departure;
use super::model::Model;
use crate::parallel::Pool;
use crate::puzzle::{Board, Direction};

/// One form of a mistake that people's solutions are known to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake(pub(super) Model);

impl Mistake {
    /// Its name, such as `wrong-end`, which its other forms share.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// What this form does wrong, as a clause.
    pub fn description(self) -> String {
        self.0.description()
    }

    /// The direction, if this form concerns only one.
    pub fn direction(self) -> Option<Direction> {
        self.0.only_direction()
    }

    /// The first move at which it departs from the rules on `case`, in words. It is `None` if the
    /// mistake does not change that case's answer, or if that cannot be told.
    pub fn departure(self, case: &Case) -> Option<String> {
        departure(self.0, case).map(|departure| departure.words)
    }

    /// The board just before the move of [`Mistake::departure`], if that is a wrong slide after
    /// other moves.
    pub fn board_at_departure(self, case: &Case) -> Option<Board> {
        departure(self.0, case)?.board
    }

    /// The part of a solution that it is in.
    pub fn area(self) -> Area {
        self.0.area()
    }

    /// The first form of each name among `models`.
    pub(super) fn one_of_each(models: impl IntoIterator<Item = Model>) -> Vec<Self> {
        Model::one_of_each(models).into_iter().map(Self).collect()
    }
}

/// The known mistakes that give some answer on one board.
#[derive(Clone, Debug)]
pub struct Blame {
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
    pub fn blame(&self, got: i64) -> Blame {
        let models = if got == self.answer() {
            Vec::new()
        } else {
            Model::all()
        };
        let prints = Pool::new(None).map(&models, |model| model.prints(self));
        let suspects = models
            .iter()
            .zip(&prints)
            .filter(|(_, prints)| **prints == Some(got));
        Blame {
            mistakes: Mistake::one_of_each(suspects.map(|(&model, _)| model)),
            is_complete: !prints.contains(&None),
        }
    }
}

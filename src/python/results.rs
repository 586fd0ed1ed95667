//! Solves a piece of a portion, into the bytes of NumPy's arrays.

use std::ops::Range;

use pyo3::prelude::*;

use super::errors::Unsettled;
use super::portion::Portion;
use crate::{CancelToken, Direction, Solver, unlimited};

#[derive(Clone, Copy)]
pub(super) struct Question {
    pub is_unlimited: bool,
    pub wants_lines: bool,
}

#[derive(Default, IntoPyObject)]
pub(super) struct Results {
    /// A `u64` for each board.
    answers: Vec<u8>,
    /// The same number of letters for each board, padded with zeros.
    moves: Vec<u8>,
    /// A `bool` for each board, if there is no limit on moves.
    shortest: Vec<u8>,
}

impl Results {
    pub fn find(
        solver: &Solver,
        portion: &Portion,
        boards: Range<usize>,
        question: Question,
        cancel: &CancelToken,
    ) -> PyResult<Self> {
        let (first, batch) = (boards.start, &portion.batch(boards)?);
        Ok(match (question.is_unlimited, question.wants_lines) {
            (false, false) => Self::of_answers(solver.answers_cancellable(batch, cancel)?),
            (true, false) => {
                Self::of_answers(settled(first, solver.answers_unlimited(batch, cancel)?)?)
            }
            (false, true) => {
                let solved = solver.solve_cancellable(batch, cancel)?;
                Self {
                    moves: letters(solved.iter().map(|best| best.moves().iter())),
                    ..Self::of_answers(solved.iter().map(|best| best.answer()))
                }
            }
            (true, true) => {
                let solved = settled(first, solver.solve_unlimited(batch, cancel)?)?;
                Self {
                    moves: letters(solved.iter().map(|best| best.moves().iter().copied())),
                    shortest: Vec::from_iter(solved.iter().map(|best| best.is_shortest().into())),
                    ..Self::of_answers(solved.iter().map(|best| best.answer()))
                }
            }
        })
    }

    fn of_answers(answers: impl IntoIterator<Item = u64>) -> Self {
        Self {
            answers: Vec::from_iter(answers.into_iter().map(u64::to_ne_bytes)).into_flattened(),
            ..Self::default()
        }
    }
}

/// `first` is the index in the portion of the first of `outcomes`.
fn settled<T>(first: usize, outcomes: Vec<Result<T, unlimited::Unsettled>>) -> PyResult<Vec<T>> {
    let placed = |(outcome, index): (Result<T, unlimited::Unsettled>, usize)| {
        outcome.map_err(|cause| Unsettled::new_err((index, cause.to_string())))
    };
    outcomes.into_iter().zip(first..).map(placed).collect()
}

fn letters<Line: ExactSizeIterator<Item = Direction>>(
    lines: impl ExactSizeIterator<Item = Line> + Clone,
) -> Vec<u8> {
    let width = lines.clone().map(|line| line.len()).fold(1, usize::max);
    let mut letters = vec![0; lines.len() * width];
    for (row, line) in letters.chunks_exact_mut(width).zip(lines) {
        for (letter, step) in row.iter_mut().zip(line) {
            *letter = step.letter() as u8;
        }
    }
    letters
}
